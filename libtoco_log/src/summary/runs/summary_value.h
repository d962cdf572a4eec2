// Decodes one value of a summary, in the encodings of TensorFlow 1 and 2.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_RUNS_SUMMARY_VALUE_H_
#define LIBTOCO_LOG_SRC_SUMMARY_RUNS_SUMMARY_VALUE_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/src/summary/runs/run.h"
#include "proto/tensorflow_event.pb.h"

namespace toco_log {

// The kind of `value`, as in TagOverview::kind. The result is valid while
// `value` is.
std::string_view KindOfValue(const tf::Summary::Value& value);

// Fails if `value` does not hold a `type`.
absl::StatusOr<PointValue> DecodeValue(const tf::Summary::Value& value,
                                       ValueType type);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_RUNS_SUMMARY_VALUE_H_
