#include "libtoco_log/src/summary/weights/checkpoint_paths.h"

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/folder.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/model/model_path.h"
#include "libtoco_log/src/tensor/checkpoint/index_table.h"
#include "proto/tensorflow_checkpoint.pb.h"

namespace toco_log {
namespace {

namespace fs = std::filesystem;

// A dangling link counts, so that it is reported as unreadable.
bool IsPresent(const std::string& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

bool IsRegularFile(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

CheckpointFiles FilesWithPrefix(const std::string& prefix) {
  const auto open = [prefix](std::string_view suffix) -> absl::StatusOr<Bytes> {
    const std::string path = prefix + std::string(suffix);
    if (!IsPresent(path))
      return absl::NotFoundError(path + ": the checkpoint's file is missing");
    TOCO_ASSIGN_OR_RETURN(InputFile file,
                          InputFile::Open(path, InputFile::Fifo::kGiveUp));
    return std::move(file).ReadAll(kMaxModelBytes);
  };
  return {prefix, open};
}

// `path` without an ending that matches `pattern`, in which '#' is any digit.
std::optional<std::string> WithoutEnding(const std::string& path,
                                         std::string_view pattern) {
  const size_t size = path.size() - std::min(path.size(), pattern.size());
  if (!MatchesDigits(path.substr(size), pattern)) return std::nullopt;
  return path.substr(0, size);
}

absl::StatusOr<std::string> LatestPrefix(const fs::path& state_file) {
  constexpr size_t kMaxStateBytes = size_t{16} << 20;
  TOCO_ASSIGN_OR_RETURN(const Bytes text,
                        ReadWholeFile(state_file, kMaxStateBytes));
  tf::CheckpointState state;
  TOCO_RETURN_IF_ERROR(WithContext(
      state_file.string(), DecodeForeignText(text, kMaxStateBytes, state)));
  const std::string& latest = state.model_checkpoint_path();
  if (latest.empty())
    return InvalidError("{}: it has no model_checkpoint_path",
                        state_file.string());
  // After a folder is copied, an absolute path still leads to the original.
  const fs::path folder = state_file.parent_path();
  std::vector<std::string> prefixes = {
      folder / latest.substr(latest.find_last_of("/\\") + 1), folder / latest};
  if (fs::path(latest).is_relative()) std::ranges::reverse(prefixes);
  for (const std::string& prefix : prefixes) {
    if (IsPresent(prefix + ".index")) return prefix;
    TOCO_RETURN_IF_ERROR(EnsureNotV1Checkpoint(prefix));
  }
  return InvalidError("{}: it names '{}', but {}.index is missing",
                      state_file.string(), latest, prefixes.front());
}

absl::StatusOr<std::string> PrefixInFolder(const fs::path& folder) {
  if (IsRegularFile(folder / "checkpoint"))
    return LatestPrefix(folder / "checkpoint");
  std::vector<std::string> prefixes;
  const FolderListing listing = ListFolder(folder);
  if (listing.error_number != 0)
    return SystemError(folder.string(), listing.error_number);
  for (const FolderEntry& entry : listing.entries) {
    if (const auto prefix = WithoutEnding(folder / entry.name, ".index"))
      prefixes.push_back(*prefix);
  }
  if (prefixes.size() == 1) return prefixes.front();
  if (prefixes.empty())
    return InvalidError("{}: a folder with no saved_model.pb and no checkpoint",
                        folder.string());
  return InvalidError(
      "{}: it has {} checkpoints, and no file 'checkpoint' to name the latest; "
      "give one, such as {}",
      folder.string(), prefixes.size(), std::ranges::max(prefixes));
}

}  // namespace

absl::StatusOr<std::optional<CheckpointFiles>> FindCheckpoint(
    const std::string& path) {
  if (path == "-" || ModelFilePath(path) != path) return std::nullopt;
  if (!IsRegularFile(path) && IsPresent(path + ".index"))
    return FilesWithPrefix(path);
  if (IsFolder(path) || fs::path(path).filename() == "checkpoint") {
    TOCO_ASSIGN_OR_RETURN(const std::string prefix, IsFolder(path)
                                                        ? PrefixInFolder(path)
                                                        : LatestPrefix(path));
    return FilesWithPrefix(prefix);
  }
  if (!IsPresent(path)) return std::nullopt;
  for (const char* ending : {".index", ".data-#####-of-#####"}) {
    if (const auto prefix = WithoutEnding(path, ending))
      return FilesWithPrefix(*prefix);
  }
  return std::nullopt;
}

std::optional<CheckpointFiles> CheckpointOfModel(const LoadedModel& loaded) {
  if (loaded.model.format == ModelFormat::kMetaGraph) {
    const auto prefix = WithoutEnding(loaded.name, ".meta");
    return prefix ? std::optional(FilesWithPrefix(*prefix)) : std::nullopt;
  }
  if (loaded.model.format != ModelFormat::kSavedModel) return std::nullopt;
  static constexpr std::string_view kPrefix = "variables/variables";
  const auto open = [sibling = loaded.open_sibling](
                        std::string_view suffix) -> absl::StatusOr<Bytes> {
    if (!sibling) return absl::NotFoundError("it has no folder");
    return sibling(std::string(kPrefix).append(suffix));
  };
  // In an archive, the name is "ARCHIVE!MEMBER".
  const size_t folder_size = loaded.name.find_last_of("/!") + 1;
  return CheckpointFiles{loaded.name.substr(0, folder_size).append(kPrefix),
                         open};
}

absl::Status EnsureNotV1Checkpoint(const std::string& path) {
  if (!IsRegularFile(path)) return absl::OkStatus();
  const absl::StatusOr<Bytes> file = ReadWholeFile(path, kMaxModelBytes);
  if (!file.ok() || !IsLevelDbTable(file->view())) return absl::OkStatus();
  return InvalidError(
      "{}: a checkpoint in the V1 format, or a renamed .index file; restore a "
      "V1 checkpoint and save it again with tf.compat.v1.train.Saver",
      path);
}

}  // namespace toco_log
