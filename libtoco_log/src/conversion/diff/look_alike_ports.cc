#include "libtoco_log/src/conversion/diff/look_alike_ports.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "absl/strings/ascii.h"
#include "libtoco_log/conversion/op_signature.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/conversion/diff/tensor_origins.h"

namespace toco_log {
namespace {

// Hashes of what may tell a port from the others of its type and shape.
using PortTraits = std::array<size_t, 5>;

// Converters and Keras number the names that they make up, in whatever order
// they meet the ports. So only the letters of a name say what a port is.
size_t HashLetters(std::string name) {
  std::erase_if(name, [](char byte) {
    return absl::ascii_isdigit(byte) || absl::ascii_ispunct(byte);
  });
  return std::hash<std::string>()(name);
}

PortTraits TraitsOf(const PortPair& port, const Origin& origin) {
  if (port.direction == Direction::kInput)
    return {HashLetters(port.name), origin.readers[kWithWeights],
            origin.readers[kOpsOnly]};
  return {HashLetters(port.name), origin.hashes[kWithWeights],
          origin.hashes[kOpsOnly], origin.place,
          std::hash<std::string_view>()(origin.activation)};
}

struct LookAlike {
  std::string_view name;
  Both<PortTraits> traits;
};

// The names of those that keep no trait which is theirs alone in both models.
std::vector<std::string_view> Unidentified(
    const std::vector<LookAlike>& group) {
  // How many ports have a trait, by side, trait and value.
  std::map<std::tuple<size_t, size_t, size_t>, int> owners;
  for (const LookAlike& port : group) {
    for (const size_t side : {0, 1}) {
      for (size_t trait = 0; const size_t value : port.traits[side])
        ++owners[{side, trait++, value}];
    }
  }
  std::vector<std::string_view> names;
  for (const LookAlike& port : group) {
    bool is_identified = false;
    for (size_t trait = 0; trait < port.traits[0].size(); ++trait) {
      const size_t value = port.traits[0][trait];
      is_identified |= value == port.traits[1][trait] &&
                       owners[{0, trait, value}] == 1 &&
                       owners[{1, trait, value}] == 1;
    }
    if (!is_identified) names.push_back(port.name);
  }
  return names;
}

}  // namespace

void SkipLookAlikePorts(const Both<const LoadedModel*>& models,
                        const std::vector<PortPair>& ports,
                        ChangeList& changes) {
  // A graph's nodes are not in the order in which they run.
  const bool has_origins =
      !IsGraph(models[0]->model) && !IsGraph(models[1]->model);
  Both<OriginTracer> tracers = {OriginTracer(*models[0], ports, 0),
                                OriginTracer(*models[1], ports, 1)};
  // The ports, by subgraph, direction, type and shape.
  std::map<std::tuple<uint32_t, Direction, ElementType, std::string>,
           std::vector<LookAlike>>
      groups;
  for (const PortPair& port : ports) {
    if (!port.is_on_both_sides()) continue;
    const PortSide& after = *port.sides[1];
    LookAlike& member =
        groups[{after.subgraph, port.direction, after.tensor->type,
                ShapeText(after.tensor->shape)}]
            .emplace_back();
    member.name = port.name;
    for (const size_t side : {0, 1})
      member.traits[side] =
          TraitsOf(port, has_origins ? tracers[side].Find(port) : Origin());
  }
  for (const auto& [key, group] : groups) {
    const std::vector<std::string_view> names = Unidentified(group);
    if (names.size() < 2) continue;
    changes.Skip(
        fmt::format("whether the {}s {} changed places: they have one type and "
                    "shape, and the graphs differ; name each for what it holds",
                    DirectionName(std::get<Direction>(key)), Join(names, ", ")),
        Impact::kBreaking);
  }
}

}  // namespace toco_log
