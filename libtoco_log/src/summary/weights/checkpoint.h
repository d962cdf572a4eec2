// This folder makes a histogram of each weight of a model or a checkpoint.
//
// Reads a TensorFlow checkpoint: PREFIX.index, and the shards that hold the
// data, PREFIX.data-00000-of-00002 and so on.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_CHECKPOINT_H_
#define LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_CHECKPOINT_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/summary/weights/index_table.h"
#include "libtoco_log/src/summary/weights/stored_tensor.h"
#include "libtoco_log/tensor/element_type.h"

namespace toco_log {

struct CheckpointFiles {
  // The checkpoint's name in messages.
  std::string prefix;
  // Gives the file whose name is the prefix and `suffix`, or NotFound.
  std::function<absl::StatusOr<Bytes>(std::string_view suffix)> open;
};

struct CheckpointVariable {
  std::string key;
  // For people to read. Several variables may have the same.
  std::string name;
  ElementType type = ElementType::kUnknown;
  // One, unless the variable is partitioned.
  std::vector<StoredTensor> slices;
  // An error says why its values are not to be counted.
  absl::Status skip_reason;
};

struct Checkpoint {
  // The variables in order of key.
  std::vector<CheckpointVariable> variables;
  // Whether the keys are paths through objects, as in TensorFlow 2.
  bool is_object_based = false;
};

// Opens every shard, and checks that each tensor lies within one. The tensors'
// checksums are verified when they are read. NotFound means there is no index.
absl::StatusOr<Checkpoint> ReadCheckpoint(const CheckpointFiles& files);

// Reads a checkpoint whose index is in memory.
absl::StatusOr<Checkpoint> ReadCheckpoint(const CheckpointFiles& files,
                                          const IndexTable& index);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_CHECKPOINT_H_
