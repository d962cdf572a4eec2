#include "libtoco_log/src/audit/store/log_folder.h"

#include <climits>
#include <filesystem>
#include <string_view>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/conversion/log_writer.h"
#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/output_file.h"
#include "libtoco_log/src/model/search/output_guard.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

constexpr std::string_view kLogExtension = ".pbtxt";

// If `name` has more than `limit` bytes: its start, and a hash of all of it.
std::string Shortened(const std::string& name, size_t limit) {
  constexpr size_t kHashDigits = 16;
  if (name.size() <= limit) return name;
  size_t kept = limit - kHashDigits - 1;
  while (!IsValidUtf8(std::string_view(name).substr(0, kept))) --kept;
  return name.substr(0, kept) + "~" +
         Sha256Hex(Bytes(name)).substr(0, kHashDigits);
}

// No model's path can lead outside `folder`, or past the system's limits.
std::filesystem::path LogPath(const std::string& folder,
                              const std::string& model) {
  std::filesystem::path path = folder;
  const std::vector<std::string_view> parts = Split(model, '/');
  for (const std::string_view& part : parts) {
    const bool is_last = &part == &parts.back();
    if (part == "." && !is_last) continue;
    path /= Shortened(part == ".." ? "_up_" : EscapeForTerminal(part),
                      NAME_MAX - (is_last ? kLogExtension.size() : 0));
  }
  // The temporary file beside it needs room too.
  if (path.native().size() + NAME_MAX > PATH_MAX)
    path = std::filesystem::path(folder) / Sha256Hex(Bytes(model));
  return path += kLogExtension;
}

}  // namespace

absl::Status WriteLogBelow(const std::string& folder, const LoadedModel& loaded,
                           const AuditRow& row) {
  LogOptions options;
  options.hash = HashKind::kNone;
  TOCO_ASSIGN_OR_RETURN(TocoConversionLog log,
                        MakeConversionLog(loaded, options));
  log.set_model_hash(row.model_hash);
  TOCO_ASSIGN_OR_RETURN(const std::string text,
                        EncodeConversionLog(log, ProtoEncoding::kText));
  const std::filesystem::path path = LogPath(folder, row.path);
  TOCO_RETURN_IF_ERROR(EnsureOutputIsNotModel(path));
  TOCO_RETURN_IF_ERROR(MakeFolder(path.parent_path()));
  return WriteFile(path, text);
}

}  // namespace toco_log
