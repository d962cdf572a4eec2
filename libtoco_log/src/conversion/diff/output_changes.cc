#include "libtoco_log/src/conversion/diff/output_changes.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "libtoco_log/src/conversion/diff/tensor_origins.h"

namespace toco_log {

void CompareOutputOrigins(const Both<const LoadedModel*>& models,
                          const std::vector<PortPair>& ports,
                          ChangeList& changes) {
  OriginTracer old_origins(*models[0], ports, 0);
  OriginTracer new_origins(*models[1], ports, 1);
  std::vector<const PortPair*> outputs;
  // By the first model's subgraph, and the kind and the value of a hash.
  std::map<std::tuple<uint32_t, size_t, size_t>, const PortPair*> old_outputs;
  for (const PortPair& port : ports) {
    if (port.direction != Direction::kOutput || !port.is_on_both_sides())
      continue;
    outputs.push_back(&port);
    for (const size_t kind : {kWithWeights, kOpsOnly})
      old_outputs.try_emplace(
          {port.sides[0]->subgraph, kind, old_origins.Find(port).hashes[kind]},
          &port);
  }
  for (const PortPair* port : outputs) {
    const Origin before = old_origins.Find(*port);
    const Origin after = new_origins.Find(*port);
    const auto is_same = [&](size_t kind) {
      return before.hashes[kind] == after.hashes[kind];
    };
    changes.Add("activation", port->Subject(),
                {std::string(before.activation), std::string(after.activation)},
                Impact::kBreaking);
    if (is_same(kWithWeights) && !is_same(kWithWeightsAndInputNames))
      changes.Add("order", port->Subject(),
                  {"", "computed with inputs in each other's place"},
                  Impact::kBreaking);
    for (const size_t kind : {kWithWeights, kOpsOnly}) {
      if (is_same(kind)) break;
      const auto old = old_outputs.find(
          {port->sides[0]->subgraph, kind, after.hashes[kind]});
      if (old == old_outputs.end()) continue;
      changes.Add("order", port->Subject(),
                  {"", "computed as " + old->second->Subject() + " was"},
                  Impact::kBreaking);
      break;
    }
  }
}

}  // namespace toco_log
