// This folder makes a histogram of each weight of a model or a checkpoint.
//
// Reads the variables of a TensorFlow checkpoint, with their names.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_CHECKPOINT_H_
#define LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_CHECKPOINT_H_

#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/summary/weights/stored_tensor.h"
#include "libtoco_log/src/tensor/checkpoint/tensor_bundle.h"

namespace toco_log {

struct Checkpoint {
  // The variables in order of key.
  std::vector<CheckpointVariable> variables;
  // Whether the keys are paths through objects, as in TensorFlow 2.
  bool is_object_based = false;
};

// Fails as ReadBundleIndex and ListVariables do.
absl::StatusOr<Checkpoint> ReadCheckpoint(const CheckpointFiles& files);

// Reads a checkpoint whose index is in memory.
absl::StatusOr<Checkpoint> ReadCheckpoint(const CheckpointFiles& files,
                                          const IndexTable& index);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_CHECKPOINT_H_
