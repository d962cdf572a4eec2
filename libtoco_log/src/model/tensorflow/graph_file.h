// This folder reads TensorFlow's graphs and SavedModels into a Model.
//
// Parses a GraphDef, a MetaGraphDef or a SavedModel into protobuf messages.

#ifndef LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_FILE_H_
#define LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_FILE_H_

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/model/graph_reader.h"

namespace google::protobuf {
class Arena;
}  // namespace google::protobuf

namespace toco_log {
namespace tf {
class MetaGraph;
}  // namespace tf

// The wire format for a graph in text format. Without `keep_weights`, large
// constants come out empty.
absl::StatusOr<Bytes> GraphTextToWire(const Bytes& text, ModelFormat format,
                                      bool keep_weights);

struct ParsedGraph {
  // Never empty. A GraphDef is one with only `graph_def` set.
  std::vector<const tf::MetaGraph*> meta_graphs;
  // The size of the graphs without their weights.
  size_t bytes = 0;
};

// Parses `wire` into `arena`.
absl::StatusOr<ParsedGraph> ParseGraph(const Bytes& wire, ModelFormat format,
                                       google::protobuf::Arena& arena);

absl::StatusOr<const tf::MetaGraph*> PickMetaGraph(const ParsedGraph& parsed,
                                                   const GraphOptions& options);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TENSORFLOW_GRAPH_FILE_H_
