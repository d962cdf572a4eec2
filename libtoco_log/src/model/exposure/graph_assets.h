// Distinguishes a SavedModel's own asset files from other file names.

#ifndef LIBTOCO_LOG_SRC_MODEL_EXPOSURE_GRAPH_ASSETS_H_
#define LIBTOCO_LOG_SRC_MODEL_EXPOSURE_GRAPH_ASSETS_H_

#include <set>

#include "proto/tensorflow_graph.pb.h"

namespace toco_log {

// The nodes that fill a table from a file whose name can only be that of one of
// the model's assets.
std::set<const tf::Node*> FindAssetReaders(const tf::MetaGraph& graph);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_EXPOSURE_GRAPH_ASSETS_H_
