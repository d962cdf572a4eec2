#include "libtoco_log/src/model/model_file.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/model/tflite_reader.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/model/model_path.h"
#include "libtoco_log/src/model/tensorflow/graph_file.h"

namespace toco_log {
namespace {

ModelFormat FormatOfGraph(FileKind kind) {
  if (kind == FileKind::kSavedModel || kind == FileKind::kSavedModelText)
    return ModelFormat::kSavedModel;
  if (kind == FileKind::kMetaGraph || kind == FileKind::kMetaGraphText)
    return ModelFormat::kMetaGraph;
  return ModelFormat::kGraphDef;
}

bool EndsWithPart(std::string_view path, std::string_view part) {
  if (path.size() <= part.size() || !path.ends_with(part)) return false;
  const char before = path[path.size() - part.size() - 1];
  return before == kMemberSeparator || before == '/';
}

std::string ListMembers(const std::vector<FoundFile>& files) {
  std::string text;
  for (const FoundFile& file : files) {
    if (file.fault.ok()) text += (text.empty() ? "" : ", ") + file.member;
  }
  return text;
}

// Those whose whole name is `member`, or if there are none, whose last parts
// are.
std::vector<FoundFile> FilesNamed(const std::vector<FoundFile>& files,
                                  std::string_view member) {
  std::vector<FoundFile> exact;
  std::vector<FoundFile> partial;
  for (const FoundFile& file : files) {
    if (file.member == member) exact.push_back(file);
    if (EndsWithPart(file.member, member)) partial.push_back(file);
  }
  return exact.empty() ? partial : exact;
}

// Why `found`, which has no model, is of no use.
absl::Status ErrorWithoutModel(const FoundFile& found) {
  const absl::Status status =
      found.fault.ok() ? NotAModelError(found.kind) : found.fault;
  return found.member.empty() ? status : WithContext(found.member, status);
}

}  // namespace

absl::StatusOr<LoadedModel> ReadModelFile(const Bytes& file, FileKind kind,
                                          const LoadOptions& options) {
  LoadedModel loaded = {.model = {}, .file = file, .data = file, .name = ""};
  if (kind == FileKind::kTflite) {
    TOCO_ASSIGN_OR_RETURN(loaded.model, ReadTflite(file, options.detail));
    return loaded;
  }
  const ModelFormat format = FormatOfGraph(kind);
  if (IsTextGraphKind(kind)) {
    TOCO_ASSIGN_OR_RETURN(loaded.data,
                          GraphTextToWire(file, format, options.keep_weights));
  }
  TOCO_ASSIGN_OR_RETURN(loaded.model,
                        ReadGraph(loaded.data, format, options.graph));
  loaded.model.file_bytes = file.size();
  return loaded;
}

absl::StatusOr<LoadedModel> ReadFoundFile(const FoundFile& found,
                                          const LoadOptions& options) {
  TOCO_RETURN_IF_ERROR(found.fault);
  TOCO_ASSIGN_OR_RETURN(const Bytes file, found.open());
  TOCO_ASSIGN_OR_RETURN(LoadedModel loaded,
                        ReadModelFile(file, found.kind, options));
  if (loaded.model.format == ModelFormat::kSavedModel)
    loaded.open_sibling = found.open_sibling;
  return loaded;
}

SearchedFile ToSearchedFile(InputFile& input,
                            const ProgressCallback& progress) {
  const auto content = std::make_shared<std::optional<absl::StatusOr<Bytes>>>();
  const auto open = [&input, content, progress]() -> absl::StatusOr<Bytes> {
    if (!*content) {
      const std::string name = input.name();
      *content = std::move(input).ReadAll(kMaxModelBytes, progress);
      if (!(*content)->ok())
        *content = WithoutContext(name, (*content)->status());
    }
    return **content;
  };
  const auto open_sibling =
      [path = input.name()](std::string_view name) -> absl::StatusOr<Bytes> {
    const std::filesystem::path own(path);
    const std::string sibling = own.parent_path() / name;
    std::error_code error;
    if (own.stem() != "saved_model" ||
        std::filesystem::symlink_status(sibling, error).type() ==
            std::filesystem::file_type::not_found)
      return absl::NotFoundError("no such file");
    absl::StatusOr<InputFile> file =
        InputFile::Open(sibling, InputFile::Fifo::kGiveUp);
    // A dangling link is not NotFound: it stands for a file that was not read.
    if (!file.ok()) return InvalidError("{}", MessageOf(file.status()));
    return std::move(*file).ReadAll(kMaxModelBytes);
  };
  return {.name = input.name(),
          .head = input.head(),
          .open = open,
          .open_sibling = open_sibling,
          .is_stream = !input.is_regular_file()};
}

absl::StatusOr<FoundFile> PickModel(std::vector<FoundFile> found,
                                    std::string_view member) {
  const auto is_model = [](const FoundFile& file) {
    return file.fault.ok() && !file.is_unread();
  };
  if (std::ranges::none_of(found, is_model) &&
      (member.empty() || found.front().member.empty()))
    return ErrorWithoutModel(found.front());
  std::erase_if(found, std::mem_fn(&FoundFile::is_unread));
  if (member.empty()) {
    if (found.size() == 1) return std::move(found.front());
    return InvalidError(
        "a bundle; pick one of its models with the option 'member': {}",
        ListMembers(found));
  }
  std::vector<FoundFile> matches = FilesNamed(found, member);
  if (matches.size() == 1) return std::move(matches.front());
  if (!matches.empty())
    return InvalidError("'{}' names several models in the bundle: {}", member,
                        ListMembers(matches));
  // A nested archive that cannot be read may have it.
  const auto fault = std::ranges::find_if_not(found, is_model);
  if (fault != found.end() && std::ranges::none_of(found, is_model))
    return ErrorWithoutModel(*fault);
  return InvalidError("the bundle has no model '{}'; it has: {}", member,
                      ListMembers(found));
}

absl::StatusOr<Bytes> ExtractMember(std::vector<FoundFile> found,
                                    std::string_view member) {
  const auto faults = std::ranges::stable_partition(
      found, [](const FoundFile& file) { return file.fault.ok(); });
  const absl::Status unsearched =
      faults.empty() ? absl::OkStatus() : ErrorWithoutModel(faults.front());
  found.erase(faults.begin(), faults.end());
  const std::vector<FoundFile> matches = FilesNamed(found, member);
  if (matches.empty()) {
    TOCO_RETURN_IF_ERROR(unsearched);
    constexpr size_t kMaxListed = 20;
    const bool is_long = found.size() > kMaxListed;
    found.resize(std::min(found.size(), kMaxListed));
    return InvalidError("it has no file '{}'; it has: {}{}", member,
                        ListMembers(found), is_long ? " and more" : "");
  }
  // Of two members with one name, unpacking leaves the later.
  if (matches.front().member == matches.back().member)
    return matches.back().open();
  return InvalidError("'{}' names several files: {}", member,
                      ListMembers(matches));
}

namespace {

std::vector<FoundFile> SearchNamedFile(SearchedFile& file) {
  ProtectSavedModel(file.name);
  file.must_hold_model = true;
  file.is_named_by_user = true;
  return SearchForModels(file);
}

absl::StatusOr<LoadedModel> LoadPicked(SearchedFile file,
                                       std::vector<FoundFile> found,
                                       const LoadOptions& options) {
  std::string_view member = options.member;
  if (found.size() == 1 && found.front().member.empty() &&
      found.front().fault.ok() && !member.empty()) {
    if (!options.member_is_optional)
      return InvalidError(
          "{}: a single model, not a bundle; leave out the option 'member'",
          file.name);
    member = "";
  }
  TOCO_ASSIGN_OR_RETURN(
      const FoundFile picked,
      WithContext(file.name, PickModel(std::move(found), member)));
  const std::string container_name = file.name;
  if (!picked.member.empty())
    (file.name += kMemberSeparator) += member.empty() ? picked.member : member;
  TOCO_ASSIGN_OR_RETURN(LoadedModel loaded,
                        WithContext(file.name, ReadFoundFile(picked, options)));
  loaded.name = std::move(file.name);
  if (picked.member.empty()) return loaded;
  loaded.member = picked.member;
  loaded.container_name = container_name;
  loaded.was_picked = !member.empty();
  if (picked.bundle) loaded.bundle_bytes = picked.bundle->bytes;
  TOCO_ASSIGN_OR_RETURN(loaded.container, file.open());
  return loaded;
}

}  // namespace

absl::StatusOr<LoadedModel> LoadSearchedFile(SearchedFile file,
                                             const LoadOptions& options) {
  std::vector<FoundFile> found = SearchNamedFile(file);
  return LoadPicked(std::move(file), std::move(found), options);
}

absl::Status ForEachModel(
    SearchedFile file, const LoadOptions& options,
    const std::function<absl::Status(LoadedModel)>& visit) {
  const std::vector<FoundFile> found = SearchNamedFile(file);
  std::vector<std::vector<FoundFile>> choices;
  for (const FoundFile& one : found) {
    if (!one.is_unread()) choices.push_back({one});
  }
  if (!options.member.empty() || choices.size() < 2) choices = {found};
  for (std::vector<FoundFile>& choice : choices) {
    TOCO_ASSIGN_OR_RETURN(LoadedModel loaded,
                          LoadPicked(file, std::move(choice), options));
    TOCO_RETURN_IF_ERROR(visit(std::move(loaded)));
  }
  return absl::OkStatus();
}

}  // namespace toco_log
