#include "libtoco_log/src/summary/weights/checkpoint.h"

#include <algorithm>
#include <string>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/summary/weights/variable_names.h"
#include "proto/tensorflow_checkpoint.pb.h"

namespace toco_log {

absl::StatusOr<Checkpoint> ReadCheckpoint(const CheckpointFiles& files) {
  TOCO_ASSIGN_OR_RETURN(const IndexTable index, ReadBundleIndex(files));
  return ReadCheckpoint(files, index);
}

absl::StatusOr<Checkpoint> ReadCheckpoint(const CheckpointFiles& files,
                                          const IndexTable& index) {
  Checkpoint checkpoint;
  std::vector<CheckpointVariable>& variables = checkpoint.variables;
  TOCO_ASSIGN_OR_RETURN(variables, ListVariables(files, index));
  const auto objects = std::ranges::find(
      variables, "_CHECKPOINTABLE_OBJECT_GRAPH", &CheckpointVariable::key);
  if (objects == variables.end()) return checkpoint;

  tf::ObjectGraph graph;
  std::string wire;
  for (const StoredTensor& slice : objects->slices) {
    TOCO_RETURN_IF_ERROR(ReadStoredTensor(
        slice, [&](std::string_view piece) { wire += piece; }));
  }
  if (!graph.ParseFromString(wire))
    return DamageError("{}: it is damaged", objects->slices.front().place);
  variables.erase(objects);
  NameVariables(graph, variables);
  checkpoint.is_object_based = true;
  return checkpoint;
}

}  // namespace toco_log
