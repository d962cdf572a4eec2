#ifndef LIBTOCO_LOG_TRAINING_TRAINING_READER_H_
#define LIBTOCO_LOG_TRAINING_TRAINING_READER_H_

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "libtoco_log/base/progress.h"
#include "libtoco_log/tables/number_options.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

struct TrainingReadOptions {
  // The shapes and types, which SequenceExample, JSON Lines and CSV do not
  // store.
  std::optional<LogSchema> specs;
  // The decimal mark of CSV. By default the file's numbers show it.
  std::optional<DecimalMark> decimal = {};
  // A context that a streaming log returns to is visited again, not joined.
  bool in_file_order = false;
  // Threads for a streaming log. With several, the visitor is still called one
  // call at a time and in order, but not always on the caller's thread.
  size_t jobs = 1;
  // Called while a pipe is read.
  ProgressCallback progress;
  // Told when `specs` or a CSV column are not used, and of misnumbered
  // observations unless the visitor takes those. May be empty.
  std::function<void(const std::string&)> warn = {};
};

// Reads a log in any format, compressed or not, or a TFRecord file packed with
// ZLIB; the content decides. The records of a TFRecord file become the contexts
// "0", "1" and so on. Without a `visitor.fault`, a fault is an error. Errors
// start with the file's name.
absl::Status ReadTrainingLog(const std::string& path,
                             const TrainingReadOptions& options,
                             LogVisitor visitor);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TRAINING_TRAINING_READER_H_
