#include "libtoco_log/src/model/tensorflow/graph_scope.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {

NodeReference::NodeReference(std::string_view text)
    : is_control(text.starts_with('^')) {
  std::tie(node, output) = SplitOnce(text.substr(is_control ? 1 : 0), ':');
  if (output == "0") output = "";
}

absl::StatusOr<GraphScope> GraphScope::Index(const Nodes& nodes) {
  GraphScope scope(nodes);
  scope.index_by_name_.reserve(nodes.size());
  for (int index = 0; index < nodes.size(); ++index) {
    const tf::Node& node = nodes[index];
    if (node.op().empty()) {
      return DamageError("the graph is damaged: node {} has no op", index);
    }
    if (!scope.index_by_name_.emplace(node.name(), index).second) {
      return DamageError("the graph is damaged: two nodes are named '{}'",
                         node.name());
    }
  }
  return scope;
}

std::optional<int> GraphScope::Find(std::string_view name) const {
  const auto found = index_by_name_.find(name);
  if (found == index_by_name_.end()) return std::nullopt;
  return found->second;
}

NeededNodes::NeededNodes(const GraphScope& scope)
    : scope_(scope),
      needed_(scope.nodes().size()),
      last_visit_(needed_.size()) {}

size_t NeededNodes::Add(std::vector<std::string_view> fetched,
                        const std::vector<std::string_view>& fed) {
  std::set<std::pair<int, std::string_view>> given;
  for (const std::string_view name : fed) {
    const NodeReference tensor(name);
    if (const auto index = scope_.Find(tensor.node))
      given.emplace(*index, tensor.output);
  }
  // If this call would stop wherever earlier ones did, their nodes hold nothing
  // new.
  const bool skips_needed =
      stops_.size() <= given.size() && std::ranges::includes(given, stops_);
  ++calls_;
  size_t edges = 0;
  for (; !fetched.empty(); ++edges) {
    const NodeReference wanted(fetched.back());
    fetched.pop_back();
    const std::optional<int> index = scope_.Find(wanted.node);
    if (!index || last_visit_[*index] == calls_ ||
        (skips_needed && needed_[*index]))
      continue;
    const tf::Node& node = scope_.nodes()[*index];
    if (given.contains({*index, wanted.output})) {
      if (!needed_[*index] && node.op() != "Placeholder")
        stops_.emplace(*index, wanted.output);
      continue;
    }
    needed_[*index] = true;
    last_visit_[*index] = calls_;
    stops_.erase(stops_.lower_bound({*index, ""}),
                 stops_.lower_bound({*index + 1, ""}));
    fetched.insert(fetched.end(), node.input().begin(), node.input().end());
  }
  return edges;
}

}  // namespace toco_log
