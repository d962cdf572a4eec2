#ifndef LIBTOCO_LOG_SRC_MODEL_CONTENT_HASHES_H_
#define LIBTOCO_LOG_SRC_MODEL_CONTENT_HASHES_H_

#include <string>

#include "absl/status/statusor.h"
#include "libtoco_log/model/load_model.h"

namespace toco_log {

// What the graph hash leaves out. These are for comparing two models with the
// same graph, and may change from one release to the next.
struct ContentHashes {
  // Op options and attributes, small constants such as axes, and the stored
  // shapes and `is_variable` of tensors.
  std::string options;
  // The quantization of the tensors that are neither constants, nor the inputs
  // or outputs of an entry point.
  std::string quantization;
  // The other constants in this file, with their quantization and sparsity.
  std::string weights;
};

// `loaded` must have been read with LoadOptions::keep_weights.
absl::StatusOr<ContentHashes> HashContent(const LoadedModel& loaded);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_CONTENT_HASHES_H_
