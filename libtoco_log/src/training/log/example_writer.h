#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_EXAMPLE_WRITER_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_EXAMPLE_WRITER_H_

#include <string>

#include "absl/status/statusor.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

// The wire format of a SequenceExample, with its keys sorted. Doubles become
// floats, and every integer an int64. It is written straight from the raw
// bytes.
absl::StatusOr<std::string> EncodeExample(const Trajectory& trajectory);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_EXAMPLE_WRITER_H_
