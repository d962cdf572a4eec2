#include "libtoco_log/model/load_model.h"

#include <sys/stat.h>

#include <filesystem>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/model/model_file.h"
#include "libtoco_log/src/model/model_path.h"

namespace toco_log {

std::string ModelFilePath(const std::string& path) {
  if (path.empty() || path == "-") return path;
  for (const char* name : {"saved_model.pb", "saved_model.pbtxt"}) {
    const std::string file = path + (path.ends_with('/') ? "" : "/") + name;
    // A dangling link counts, so that it is reported as unreadable.
    if (struct stat info = {}; lstat(file.c_str(), &info) == 0) return file;
  }
  return path;
}

void ProtectSavedModel(const std::string& graph_path) {
  const std::filesystem::path path(graph_path);
  if (path.stem() != "saved_model") return;
  for (const char* name :
       {"saved_model.pb", "saved_model.pbtxt", "fingerprint.pb",
        "keras_metadata.pb", "output_spec.json"})
    ProtectInput(path.parent_path() / name);
  for (const char* name : {"variables", "assets", "assets.extra"})
    ProtectInputsBelow(path.parent_path() / name);
}

absl::StatusOr<LoadedModel> LoadModel(const std::string& path,
                                      const LoadOptions& options) {
  TOCO_ASSIGN_OR_RETURN(InputFile input, OpenModel(path));
  return LoadSearchedFile(ToSearchedFile(input, options.progress), options);
}

absl::StatusOr<InputFile> OpenModel(const std::string& path) {
  absl::StatusOr<InputFile> input = InputFile::Open(ModelFilePath(path));
  if (input.ok() || !IsFolder(ModelFilePath(path))) return input;
  return InvalidError("{}: a folder with no saved_model.pb, not a SavedModel",
                      path);
}

}  // namespace toco_log
