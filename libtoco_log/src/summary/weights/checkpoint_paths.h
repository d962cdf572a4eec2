// Finds a checkpoint's files from what a user names.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_CHECKPOINT_PATHS_H_
#define LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_CHECKPOINT_PATHS_H_

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/summary/weights/checkpoint.h"

namespace toco_log {

// The checkpoint that `path` stands for: its prefix, its index, one of its
// shards, a `checkpoint` file, or a folder that has such a file or one index.
// Nothing if `path` is none of those, and so may be a model.
absl::StatusOr<std::optional<CheckpointFiles>> FindCheckpoint(
    const std::string& path);

// Where the variables of a SavedModel or of a .meta file would be, if they
// exist. Nothing for other models.
std::optional<CheckpointFiles> CheckpointOfModel(const LoadedModel& loaded);

// Fails if `path` is a checkpoint in the V1 format, which has no index.
absl::Status EnsureNotV1Checkpoint(const std::string& path);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_CHECKPOINT_PATHS_H_
