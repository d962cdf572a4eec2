#include "libtoco_log/src/model/ports.h"

#include <vector>

namespace toco_log {

Signature MainSignature(const Model& model) {
  const Subgraph& main = model.subgraphs.front();
  const auto ports_of = [&](const Indices& indices) {
    std::vector<Signature::Port> ports;
    for (const int32_t index : indices) {
      if (index != kOmittedTensor)
        ports.push_back({main.tensors[index].name, index});
    }
    return ports;
  };
  return {"", 0, ports_of(main.inputs), ports_of(main.outputs)};
}

PortIndices::PortIndices(const Model& model) : model_(model) {
  if (IsGraph(model)) return;
  for (uint32_t subgraph = 0; subgraph < model.subgraphs.size(); ++subgraph) {
    for (const Direction direction : kDirections) {
      int32_t index = 0;
      for (const int32_t tensor : PortsOf(model.subgraphs[subgraph], direction))
        first_index_.try_emplace({subgraph, direction, tensor}, index++);
    }
  }
}

std::optional<int32_t> PortIndices::Find(const Signature& signature,
                                         Direction direction,
                                         size_t position) const {
  const int32_t tensor = PortsOf(signature, direction)[position].tensor;
  const auto first = first_index_.find({signature.subgraph, direction, tensor});
  if (first == first_index_.end()) return std::nullopt;
  // A tensor may be listed twice.
  const Indices& list =
      PortsOf(model_.subgraphs[signature.subgraph], direction);
  return position < list.size() && list[position] == tensor
             ? static_cast<int32_t>(position)
             : first->second;
}

}  // namespace toco_log
