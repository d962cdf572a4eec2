#include "libtoco_log/src/conversion/diff/port_pairs.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

namespace toco_log {
namespace {

Both<std::vector<Signature>> SignaturesToPair(
    const Both<const Model*>& models) {
  const auto& [before, after] = models;
  if (!IsGraph(*before) && !IsGraph(*after) &&
      (before->signatures.empty() || after->signatures.empty()))
    return {{{MainSignature(*before)}, {MainSignature(*after)}}};
  return {EntryPoints(*before), EntryPoints(*after)};
}

}  // namespace

std::string PortPair::Subject() const {
  return fmt::format("{} {}", DirectionName(direction), name);
}

std::vector<PortPair> PairPorts(const Both<const Model*>& models) {
  const Both<std::vector<Signature>> signatures = SignaturesToPair(models);
  // With one signature on each side, the two match whatever their keys.
  const bool by_key = signatures[0].size() > 1 || signatures[1].size() > 1;
  std::set<std::string_view> old_keys;
  for (const Signature& old : signatures[0]) old_keys.insert(old.key);

  // A name may be repeated, so the last part of a key counts its uses.
  std::map<std::tuple<Direction, std::string, int>, PortPair> pairs;
  for (const size_t side : {0, 1}) {
    const PortIndices indices(*models[side]);
    std::map<std::pair<Direction, std::string>, int> uses;
    for (const Signature& signature : signatures[side]) {
      const Subgraph& subgraph = models[side]->subgraphs[signature.subgraph];
      for (const Direction direction : kDirections) {
        const auto& ports = PortsOf(signature, direction);
        for (size_t position = 0; position < ports.size(); ++position) {
          const Signature::Port& port = ports[position];
          const std::string name =
              by_key ? signature.key + ": " + port.name : port.name;
          PortPair& pair = pairs[{direction, name, uses[{direction, name}]++}];
          pair.direction = direction;
          pair.name = name;
          pair.is_of_old_signature =
              !by_key || old_keys.contains(signature.key);
          pair.sides[side] = {signature.subgraph, port.tensor,
                              &subgraph.tensors[port.tensor], position,
                              indices.Find(signature, direction, position)};
        }
      }
    }
  }
  std::vector<PortPair> sorted;
  sorted.reserve(pairs.size());
  for (auto& [key, pair] : pairs) sorted.push_back(std::move(pair));
  return sorted;
}

}  // namespace toco_log
