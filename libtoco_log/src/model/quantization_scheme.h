#ifndef LIBTOCO_LOG_SRC_MODEL_QUANTIZATION_SCHEME_H_
#define LIBTOCO_LOG_SRC_MODEL_QUANTIZATION_SCHEME_H_

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/model/model.h"

namespace toco_log {

struct QuantizationScheme {
  // "float32", "float16", "dynamic range", "full int8", "16x8" or "mixed"; see
  // docs/show.md for these and the rarer ones.
  std::string name;
  // If it is "mixed", the subgraph and the index of each operator that computes
  // in floating point.
  std::vector<std::pair<size_t, size_t>> float_nodes = {};
};

// Judges a .tflite model by the tensors of its operators. Those that only
// quantize or dequantize do not count, so float inputs and outputs do not make
// an integer model mixed.
QuantizationScheme FindQuantizationScheme(const Model& model);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_QUANTIZATION_SCHEME_H_
