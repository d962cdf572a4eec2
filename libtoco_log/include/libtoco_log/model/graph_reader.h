#ifndef LIBTOCO_LOG_MODEL_GRAPH_READER_H_
#define LIBTOCO_LOG_MODEL_GRAPH_READER_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/model/model.h"

namespace toco_log {

// Which part of a TensorFlow graph to read. By default that is all of a
// GraphDef, and what the signatures of a SavedModel reach.
struct GraphOptions {
  // Picks a SavedModel's meta graph. By default: the only one, else "serve".
  std::vector<std::string> tags;
  // If several meta graphs match, or none does, takes the first rather than
  // fail.
  bool first_if_unsure = false;
  // Reads only these signatures.
  std::vector<std::string> signatures;
  // Reads what these nodes or tensors depend on, instead of signatures.
  std::vector<std::string> outputs;
  // Every node and function, such as those that save and restore.
  bool all_nodes = false;
};

// Reads a GraphDef, a MetaGraphDef or a saved_model.pb in wire format, without
// copying its weights. The top-level graph is the first subgraph, and each
// function is one more. Every op is kBuiltIn here; see conversion/preflight.h.
absl::StatusOr<Model> ReadGraph(const Bytes& wire, ModelFormat format,
                                const GraphOptions& options = {});

// Visits each meta graph of a saved_model.pb: what its signatures reach, or all
// of one that has no signature.
absl::Status ForEachMetaGraph(const Bytes& wire,
                              const std::function<absl::Status(Model)>& visit);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_MODEL_GRAPH_READER_H_
