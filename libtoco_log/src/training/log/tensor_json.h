#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_TENSOR_JSON_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_TENSOR_JSON_H_

#include <string>
#include <string_view>

#include "libtoco_log/tensor/tensor_spec.h"

namespace toco_log {

// Appends the values of a tensor as a flat JSON array, with NaN and infinities
// as strings.
void AppendTensorJson(const TensorSpec& spec, std::string_view bytes,
                      std::string& json);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_TENSOR_JSON_H_
