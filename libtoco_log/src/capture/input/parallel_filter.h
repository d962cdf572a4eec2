#ifndef LIBTOCO_LOG_SRC_CAPTURE_INPUT_PARALLEL_FILTER_H_
#define LIBTOCO_LOG_SRC_CAPTURE_INPUT_PARALLEL_FILTER_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "libtoco_log/capture/record_router.h"
#include "libtoco_log/src/capture/input/log_input.h"

namespace toco_log {

// Gives `router` the records of a regular file, as one parser would, but parses
// and formats them on several threads. Needs RecordRouter::can_fork().
// `is_last` is as for RecordParser::Finish.
absl::Status FilterInParallel(LogInput& input, size_t threads,
                              std::optional<int64_t> fixed_micros, bool is_last,
                              RecordRouter& router);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_INPUT_PARALLEL_FILTER_H_
