#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_STREAM_READER_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_STREAM_READER_H_

#include <cstddef>

#include "absl/status/status.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

struct StreamOptions {
  // A context that returns is visited again rather than joined up.
  bool in_file_order = false;
  // See TrainingReadOptions::jobs.
  size_t jobs = 1;
};

// Reads a streaming log. It is indexed first, so only one context at a time is
// in memory, or a few megabytes of small ones.
absl::Status ReadStream(const Bytes& log, const StreamOptions& options,
                        const LogVisitor& visitor);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_STREAM_READER_H_
