// Recognizes a tensor in two .tflite models by how it is computed or used.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_DIFF_TENSOR_ORIGINS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_DIFF_TENSOR_ORIGINS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/conversion/diff/port_pairs.h"

namespace toco_log {

// How a tensor is computed.
struct Origin {
  // One of kActivations if that is the last op to change its values.
  std::string_view activation;
  // Hashes of all the ops that lead to it.
  std::array<size_t, 3> hashes = {};
  // If its op has several outputs, a hash of the op and of its place among
  // them.
  size_t place = 0;
  // Hashes of the ops that read it, with their constants, and without.
  std::array<size_t, 2> readers = {};
};

// What a hash covers besides the ops.
inline constexpr size_t kWithWeights = 0;  // A sample of each constant.
inline constexpr size_t kOpsOnly = 1;      // It is the same after retraining.
inline constexpr size_t kWithWeightsAndInputNames = 2;

// Finds the origins of the ports of one of the two models.
class OriginTracer {
 public:
  OriginTracer(const LoadedModel& loaded, const std::vector<PortPair>& ports,
               size_t side);

  Origin Find(const PortPair& pair);

 private:
  std::vector<Origin> Trace(uint32_t subgraph_index);

  const LoadedModel& loaded_;
  size_t side_;
  // The keys of both maps are subgraphs.
  std::map<uint32_t, std::map<int32_t, std::string_view>> input_names_;
  std::map<uint32_t, std::vector<Origin>> traced_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_DIFF_TENSOR_ORIGINS_H_
