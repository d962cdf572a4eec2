#include "libtoco_log/src/model/search/output_guard.h"

#include <sys/stat.h>

#include <algorithm>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/model/model_file.h"
#include "libtoco_log/src/model/search/file_names.h"

namespace toco_log {

bool HoldsAnyModel(const SearchedFile& file) {
  const bool is_named_as_model =
      HintFromName(file.name).role == NameHint::Role::kModel;
  return std::ranges::any_of(
      SearchForModels(file), [&](const FoundFile& found) {
        return found.fault.ok() || !found.member.empty() || is_named_as_model;
      });
}

absl::Status EnsureOutputIsNotModel(const std::string& path) {
  struct stat info = {};
  if (path == "-" || stat(path.c_str(), &info) != 0 || !S_ISREG(info.st_mode) ||
      info.st_size == 0)
    return absl::OkStatus();
  absl::StatusOr<InputFile> input = InputFile::Open(path);
  // A file that may be written and not read is no model that anyone can use.
  if (!input.ok()) return absl::OkStatus();
  input->LeaveUnprotected();
  if (!IsSavedModelPart(path) && !HoldsAnyModel(ToSearchedFile(*input)))
    return absl::OkStatus();
  return InvalidError(
      "{}: the output would replace a model; choose another name, or remove "
      "the file first",
      path);
}

}  // namespace toco_log
