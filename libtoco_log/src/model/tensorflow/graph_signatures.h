// The inputs and outputs of a graph. For the graph reader only.

#ifndef LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_SIGNATURES_H_
#define LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_SIGNATURES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/model/graph_reader.h"
#include "libtoco_log/src/model/tensorflow/graph_scope.h"
#include "proto/tensorflow_graph.pb.h"

namespace toco_log {

struct GraphPort {
  std::string name;
  // A tensor's name, or that of a node that is run for its effect.
  std::string_view tensor;
  // What the signature says of the tensor, if anything.
  const tf::TensorInfo* info = nullptr;
};

struct GraphEntry {
  // Empty unless this is a signature that users call.
  std::string key;
  std::vector<GraphPort> inputs;
  std::vector<GraphPort> outputs;
};

// The signatures that `options` asks for, with "serving_default" first and the
// ports of each in order of name. The one that runs on loading has no key.
absl::StatusOr<std::vector<GraphEntry>> SignatureEntries(
    const tf::MetaGraph& graph, const GraphOptions& options);

// The entry for `options.outputs`, or else for the nodes that nothing uses.
absl::StatusOr<GraphEntry> OutputEntry(const GraphScope& scope,
                                       const GraphOptions& options);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_SIGNATURES_H_
