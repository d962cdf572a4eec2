// Matches the inputs and outputs of two models.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_DIFF_PORT_PAIRS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_DIFF_PORT_PAIRS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libtoco_log/model/model.h"
#include "libtoco_log/src/conversion/diff/change_list.h"
#include "libtoco_log/src/model/ports.h"

namespace toco_log {

// An input or an output of one of the two models.
struct PortSide {
  uint32_t subgraph = 0;
  int32_t tensor_index = 0;
  const Tensor* tensor = nullptr;
  // The port's place in the signature's list, and in the subgraph's.
  size_t position = 0;
  std::optional<int32_t> index;
};

struct PortPair {
  Direction direction = Direction::kInput;
  // After the signature's key, if a model has several.
  std::string name;
  Both<std::optional<PortSide>> sides = {};
  // Whether the first model has the port's signature.
  bool is_of_old_signature = true;

  bool is_on_both_sides() const { return sides[0] && sides[1]; }
  // "input image".
  std::string Subject() const;
};

// Pairs the ports by direction and name. If either .tflite model has no
// signature, an app cannot use one for both, so these are the tensors of the
// first subgraphs.
std::vector<PortPair> PairPorts(const Both<const Model*>& models);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_DIFF_PORT_PAIRS_H_
