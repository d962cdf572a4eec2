// The functions and ops that a graph's nodes name. For the graph reader only.

#ifndef LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_LIBRARY_H_
#define LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_LIBRARY_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/src/model/ops/op_definition.h"
#include "proto/tensorflow_graph.pb.h"

namespace toco_log {

class GraphLibrary {
 public:
  // `source` must outlive this object.
  explicit GraphLibrary(const tf::MetaGraph& source);

  // From our table, the file's own list of ops, or a function of that name.
  // Null if `op` is in none of them.
  const OpDefinition* Definition(std::string_view op);

  // Whether `name` is a function of this graph, and none of TensorFlow's ops.
  bool IsOnlyFunction(std::string_view name) const;

  // The subgraphs that `node` calls. A function gets the next number when it is
  // first called, so numbers do not depend on the order of the file's library.
  absl::StatusOr<Indices> Call(const tf::Node& node);

  // The subgraph of one function; nothing if there is none of that name.
  std::optional<int32_t> CallByName(std::string_view name);

  // Numbers the functions that nothing has called.
  void CallAll();

  // The function for each subgraph after the first.
  const std::vector<const tf::Function*>& called() const { return called_; }

 private:
  struct Entry {
    const tf::Function* function = nullptr;
    int32_t subgraph = 0;  // 0 until it is called.
  };

  const tf::MetaGraph& source_;
  std::unordered_map<std::string_view, Entry> functions_;
  std::unordered_map<std::string_view, const tf::OpDef*> declared_;
  std::unordered_map<std::string_view, std::optional<OpDefinition>>
      definitions_;
  std::vector<const tf::Function*> called_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_LIBRARY_H_
