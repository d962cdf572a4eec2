#include "libtoco_log/src/audit/store/model_finder.h"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <vector>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/model/model_file.h"
#include "libtoco_log/src/model/model_path.h"
#include "libtoco_log/src/model/search/file_names.h"

namespace toco_log {
namespace {

// A file's extension starts with a letter. A folder's name may end in a
// version.
bool MayNameFolder(const std::filesystem::path& path) {
  const std::string extension = path.extension();
  const std::string_view end = TrimFront(extension, ".v");
  return (HasOnly(end, "0123456789") || !absl::ascii_isalpha(extension[1]) ||
          Contains(" .bak .d .new .old .orig ", ' ' + extension + ' ')) &&
         !Contains(path.filename().string(), ".so.");
}

// A file that cannot be opened may be a model, unless it no longer exists.
absl::Status ExplainOpenError(const Candidate& candidate,
                              const std::string& path,
                              const absl::Status& error) {
  using enum NameHint::Role;
  const bool is_gone = access(path.c_str(), F_OK) != 0 && errno != EACCES;
  std::error_code not_link;
  const std::string target = std::filesystem::read_symlink(path, not_link);
  const bool is_dangling = is_gone && !not_link;
  if (is_dangling && !candidate.is_named &&
      (MayNameFolder(path) || target.ends_with('/')))
    return InvalidError(
        "a dangling link, which may stand for a folder of models; restore or "
        "exclude it");
  const NameHint::Role role = HintFromName(path).role;
  if (is_gone && !candidate.is_named && role != kModel && role != kArchive &&
      role != kGraph)
    return absl::OkStatus();
  const absl::Status cause = WithoutContext(path, error);
  return is_dangling ? WithContext("a dangling link", cause) : cause;
}

}  // namespace

void FindModels(const Candidate& candidate, const FoundVisitor& visit) {
  if (candidate.error_number != 0) {
    visit({.member = "",
           .fault =
               SystemError("cannot list the folder", candidate.error_number)});
    return;
  }
  const std::string path =
      candidate.is_saved_model ? ModelFilePath(candidate.path) : candidate.path;
  absl::StatusOr<InputFile> input =
      InputFile::Open(path, InputFile::Fifo::kGiveUp);
  if (!input.ok()) {
    const absl::Status fault =
        ExplainOpenError(candidate, path, input.status());
    const NameHint hint = HintFromName(path);
    if (!fault.ok()) {
      visit({.member = "", .fault = fault});
    } else if (hint.role == NameHint::Role::kUnread) {
      visit({.member = "", .kind = hint.kind});
    }
    return;
  }
  // A file that is only passed over, such as an earlier result, is no input.
  input->LeaveUnprotected();
  SearchedFile file = ToSearchedFile(*input);
  file.must_hold_model = path == "-";
  file.is_named_by_user = candidate.is_named;
  const std::vector<FoundFile> found = SearchForModels(file);
  if (found.empty()) return;
  input->Protect();
  if (found.front().kind != FileKind::kTflite) ProtectSavedModel(path);
  for (const FoundFile& one : found) visit(one);
}

absl::StatusOr<LoadedModel> ReadFoundModel(const FoundFile& found,
                                           TfliteDetail detail) {
  LoadOptions options;
  options.detail = detail;
  options.graph.first_if_unsure = true;
  return ReadFoundFile(found, options);
}

}  // namespace toco_log
