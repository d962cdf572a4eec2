// Finds and opens the file that a path to a model stands for.

#ifndef LIBTOCO_LOG_SRC_MODEL_MODEL_PATH_H_
#define LIBTOCO_LOG_SRC_MODEL_MODEL_PATH_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "libtoco_log/src/io/input_file.h"

namespace toco_log {

inline constexpr uint64_t kMaxModelBytes = uint64_t{256} << 30;

// `path`, unless it is a folder with a saved_model.pb or .pbtxt: then that
// file.
std::string ModelFilePath(const std::string& path);

// If `graph_path` is a saved_model.pb or .pbtxt, keeps outputs from overwriting
// any file of that SavedModel, read or not. LoadModel calls this.
void ProtectSavedModel(const std::string& graph_path);

// Opens ModelFilePath(`path`).
absl::StatusOr<InputFile> OpenModel(const std::string& path);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_MODEL_PATH_H_
