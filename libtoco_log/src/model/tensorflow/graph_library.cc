#include "libtoco_log/src/model/tensorflow/graph_library.h"

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/model/tensorflow/graph_attributes.h"

namespace toco_log {

GraphLibrary::GraphLibrary(const tf::MetaGraph& source) : source_(source) {
  for (const tf::Function& function : source.graph_def().library().function()) {
    const tf::OpDef& signature = function.signature();
    functions_.emplace(signature.name(), Entry{.function = &function});
    declared_.emplace(signature.name(), &signature);
  }
  for (const tf::OpDef& op : source.meta_info_def().stripped_op_list().op()) {
    declared_.emplace(op.name(), &op);
  }
}

const OpDefinition* GraphLibrary::Definition(std::string_view op) {
  const auto [entry, is_new] = definitions_.try_emplace(op);
  std::optional<OpDefinition>& definition = entry->second;
  if (is_new) {
    definition = FindOpDefinition(op);
    if (!definition && declared_.contains(op)) {
      definition = ToDefinition(*declared_.at(op));
    }
  }
  return definition ? &*definition : nullptr;
}

bool GraphLibrary::IsOnlyFunction(std::string_view name) const {
  return functions_.contains(name) && !IsTensorFlowOp(name) &&
         !FindOpDefinition(name);
}

absl::StatusOr<Indices> GraphLibrary::Call(const tf::Node& node) {
  Indices subgraphs;
  if (const auto self = CallByName(node.op())) subgraphs.push_back(*self);
  for (const std::string_view name : NamedFunctions(node)) {
    if (const auto subgraph = CallByName(name)) {
      subgraphs.push_back(*subgraph);
    } else if (!IsTensorFlowOp(name)) {  // SymbolicGradient may name an op.
      return DamageError(
          "the graph is cut short or damaged: it lacks the function '{}'",
          name);
    }
  }
  return subgraphs;
}

void GraphLibrary::CallAll() {
  for (const auto& function : source_.graph_def().library().function()) {
    CallByName(function.signature().name());
  }
}

std::optional<int32_t> GraphLibrary::CallByName(std::string_view name) {
  const auto found = functions_.find(name);
  if (found == functions_.end()) return std::nullopt;
  Entry& entry = found->second;
  if (entry.subgraph == 0) {
    called_.push_back(entry.function);
    entry.subgraph = static_cast<int32_t>(called_.size());
  }
  return entry.subgraph;
}

}  // namespace toco_log
