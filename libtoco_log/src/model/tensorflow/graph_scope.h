// Finding nodes by name, and what they depend on. For the graph reader only.

#ifndef LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_SCOPE_H_
#define LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_SCOPE_H_

#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/tensorflow_graph.pb.h"

namespace toco_log {

// An entry of Node.input, or a tensor's name.
struct NodeReference {
  explicit NodeReference(std::string_view text);

  std::string_view node;
  // "1" or "values:0". The first output, if named by number, is "".
  std::string_view output;
  // A control dependency, which carries no tensor.
  bool is_control = false;
};

// The nodes of the top-level graph or of one function, which must outlive this.
class GraphScope {
 public:
  using Nodes = google::protobuf::RepeatedPtrField<tf::Node>;

  // Fails if a node has no op, or shares its name.
  static absl::StatusOr<GraphScope> Index(const Nodes& nodes);

  const Nodes& nodes() const { return *nodes_; }
  std::optional<int> Find(std::string_view name) const;

 private:
  explicit GraphScope(const Nodes& nodes) : nodes_(&nodes) {}

  const Nodes* nodes_;
  std::unordered_map<std::string_view, int> index_by_name_;
};

// The nodes that have to run for any of several calls of a graph.
class NeededNodes {
 public:
  // `scope` must outlive this object.
  explicit NeededNodes(const GraphScope& scope);

  // Adds what it takes to get `fetched`, when the tensors `fed` are given.
  // Unknown names are ignored. Returns the number of edges that it followed.
  size_t Add(std::vector<std::string_view> fetched,
             const std::vector<std::string_view>& fed = {});

  // Whether each node of the scope is needed.
  const std::vector<bool>& flags() const { return needed_; }

 private:
  const GraphScope& scope_;
  std::vector<bool> needed_;
  // For each node, the last call of Add that visited it.
  std::vector<size_t> last_visit_;
  size_t calls_ = 0;
  // The fed tensors at which a call stopped, if their ops are not yet needed.
  std::set<std::pair<int, std::string_view>> stops_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_SCOPE_H_
