// This folder finds the tensors of a TensorFlow checkpoint: PREFIX.index, and
// the shards that hold the data, PREFIX.data-00000-of-00002 and so on.

#ifndef LIBTOCO_LOG_SRC_TENSOR_CHECKPOINT_TENSOR_BUNDLE_H_
#define LIBTOCO_LOG_SRC_TENSOR_CHECKPOINT_TENSOR_BUNDLE_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/tensor/checkpoint/index_table.h"
#include "libtoco_log/tensor/element_type.h"

namespace toco_log {

// A tensor, or one slice of it, as it lies in a checkpoint's shard.
struct StoredTensor {
  ElementType type = ElementType::kUnknown;
  uint64_t count = 0;
  Bytes data;
  uint32_t masked_crc = 0;
  // For messages: the shard's path and the tensor's key.
  std::string place;
};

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

// NotFound means that there is no index.
absl::StatusOr<IndexTable> ReadBundleIndex(const CheckpointFiles& files);

// The variables in order of key. Opens every shard, and checks that each tensor
// lies within one, but verifies no checksum.
absl::StatusOr<std::vector<CheckpointVariable>> ListVariables(
    const CheckpointFiles& files, const IndexTable& index);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TENSOR_CHECKPOINT_TENSOR_BUNDLE_H_
