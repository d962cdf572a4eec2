// How a .tflite tensor encodes its values: quantization and sparsity.

#ifndef LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_ENCODINGS_H_
#define LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_ENCODINGS_H_

#include <string_view>

#include "absl/status/status.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/model/tflite_reader.h"
#include "libtoco_log/src/model/size_budget.h"

namespace toco_log {

namespace tflite {
struct Tensor;
}  // namespace tflite

// Sets both in `tensor`, from `source` in the verified `file`. The subgraph has
// `tensor_count` tensors.
absl::Status ReadEncodings(const tflite::Tensor& source, std::string_view file,
                           size_t tensor_count, TfliteDetail detail,
                           SizeBudget& budget, Tensor& tensor);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_ENCODINGS_H_
