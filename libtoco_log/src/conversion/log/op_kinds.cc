#include "libtoco_log/src/conversion/log/op_kinds.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "libtoco_log/conversion/preflight.h"

namespace toco_log {

OpKinds::OpKinds(const Model& model) : model_(model) {
  if (!IsGraph(model)) return;
  for (const KernelNeed& need : PredictKernels(model)) {
    OpKind& kind = predicted_[{need.subgraph, need.node}];
    kind = std::max(kind, need.kind);
  }
}

OpKind OpKinds::At(size_t subgraph, size_t op) const {
  const auto found = predicted_.find({subgraph, op});
  if (found != predicted_.end()) return found->second;
  return model_.op_types[model_.subgraphs[subgraph].operators[op].type].kind;
}

std::vector<std::pair<OpType, int32_t>> CountOpTypes(const Model& model,
                                                     const OpKinds& kinds) {
  constexpr std::array kKinds = {OpKind::kBuiltIn, OpKind::kSelect,
                                 OpKind::kCustom};
  std::vector<std::array<int32_t, kKinds.size()>> counts(model.op_types.size());
  for (size_t graph = 0; graph < model.subgraphs.size(); ++graph) {
    const std::vector<Operator>& operators = model.subgraphs[graph].operators;
    for (size_t op = 0; op < operators.size(); ++op) {
      ++counts[operators[op].type][static_cast<size_t>(kinds.At(graph, op))];
    }
  }
  std::vector<std::pair<OpType, int32_t>> used;
  for (size_t type = 0; type < counts.size(); ++type) {
    for (const OpKind kind : kKinds) {
      const int32_t count = counts[type][static_cast<size_t>(kind)];
      if (count == 0) continue;
      used.emplace_back(model.op_types[type], count).first.kind = kind;
    }
  }
  const auto key = [](const auto& use) {
    return std::tie(use.first.name, use.first.kind, use.first.version);
  };
  std::ranges::sort(used, {}, key);
  // A file may list the same op and version more than once.
  for (size_t index = used.size(); index-- > 1;) {
    if (key(used[index - 1]) == key(used[index]))
      used[index - 1].second += std::exchange(used[index].second, 0);
  }
  std::erase_if(used, [](const auto& use) { return use.second == 0; });
  return used;
}

std::vector<OpType> UnusedBuiltins(const Model& model) {
  std::map<std::pair<std::string, int32_t>, OpType> sorted;
  for (const uint32_t index : model.unused_op_types) {
    const OpType& type = model.op_types[index];
    if (type.kind == OpKind::kBuiltIn)
      sorted.try_emplace({type.name, type.version.value_or(0)}, type);
  }
  std::vector<OpType> types;
  types.reserve(sorted.size());
  for (auto& [key, type] : sorted) types.push_back(std::move(type));
  return types;
}

}  // namespace toco_log
