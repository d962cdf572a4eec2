// A port is an input or an output of a signature.

#ifndef LIBTOCO_LOG_SRC_MODEL_PORTS_H_
#define LIBTOCO_LOG_SRC_MODEL_PORTS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>

#include "libtoco_log/model/model.h"

namespace toco_log {

enum class Direction : uint8_t { kInput, kOutput };

inline constexpr std::array kDirections = {Direction::kInput,
                                           Direction::kOutput};

// "input" or "output".
constexpr std::string_view DirectionName(Direction direction) {
  return direction == Direction::kInput ? "input" : "output";
}

// The `inputs` or the `outputs` of a signature, a subgraph or the like.
const auto& PortsOf(const auto& owner, Direction direction) {
  return direction == Direction::kInput ? owner.inputs : owner.outputs;
}

// A signature without a key, whose ports are the inputs and outputs of the
// first subgraph under their tensors' names.
Signature MainSignature(const Model& model);

// Finds where a port stands in its subgraph's list of inputs or outputs. That
// is how an app addresses it without the signature, and the converter often
// orders the two lists differently.
class PortIndices {
 public:
  explicit PortIndices(const Model& model);

  // For port number `position` of one of the model's EntryPoints. Nothing in a
  // graph, or if the subgraph's list lacks the port's tensor.
  std::optional<int32_t> Find(const Signature& signature, Direction direction,
                              size_t position) const;

 private:
  const Model& model_;
  // The first index of each port, by subgraph, direction and tensor.
  std::map<std::tuple<uint32_t, Direction, int32_t>, int32_t> first_index_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_PORTS_H_
