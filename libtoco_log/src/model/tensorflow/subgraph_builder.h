#ifndef LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_SUBGRAPH_BUILDER_H_
#define LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_SUBGRAPH_BUILDER_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/src/model/size_budget.h"
#include "libtoco_log/src/model/tensorflow/graph_library.h"
#include "libtoco_log/src/model/tensorflow/graph_scope.h"

namespace toco_log {

// What the subgraphs of one model share while they are built.
struct GraphContext {
  GraphLibrary library;
  SizeBudget& budget;
  Model model = {};
  std::unordered_map<std::string_view, uint32_t> op_type_by_name = {};
};

// Turns the nodes of one scope into a Subgraph. For the graph reader only.
class SubgraphBuilder {
 public:
  // `scope` and `context` must outlive this object.
  SubgraphBuilder(const GraphScope& scope, GraphContext& context);

  // Adds a function's arguments, as the subgraph's inputs.
  absl::Status AddArguments(const tf::Function& function);

  // Adds the nodes that are set in `needed`.
  absl::Status AddNodes(const std::vector<bool>& needed);

  // The tensor of that name, which is added if it is not there yet.
  absl::StatusOr<int32_t> Resolve(std::string_view name);

  Subgraph& subgraph() { return subgraph_; }

 private:
  // Where the outputs of a node are among the subgraph's tensors.
  struct Outputs {
    Node node;
    int32_t first = -1;  // Negative until they are added.
    int32_t count = 0;
    std::optional<size_t> operator_index;
  };

  absl::Status AddOperator(int index);
  absl::Status AddInputs(int index);
  absl::Status AddOutputs(int index);
  absl::Status AddTensors(size_t count, std::string_view types,
                          Outputs& outputs);
  void DescribeOutputs(const tf::Node& source, const Outputs& outputs);
  std::optional<int32_t> FindOutputIndex(int index, std::string_view output);

  const GraphScope& scope_;
  GraphContext& context_;
  Subgraph subgraph_;
  std::vector<Outputs> outputs_;  // The outputs of each node of the scope.
  std::unordered_map<std::string_view, int32_t> arguments_;
  // Outputs that are used, but that no op definition or attribute declares.
  std::map<std::pair<int, std::string_view>, int32_t> undeclared_outputs_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_SUBGRAPH_BUILDER_H_
