#ifndef LIBTOCO_LOG_SRC_BASE_CLOCK_H_
#define LIBTOCO_LOG_SRC_BASE_CLOCK_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace toco_log {

// The time to write into an output, in Unix microseconds: SOURCE_DATE_EPOCH if
// that is set, else now. A setting that is not a time is an error.
absl::StatusOr<int64_t> OutputTimeMicros();

// SOURCE_DATE_EPOCH in microseconds, if it is set.
absl::StatusOr<std::optional<int64_t>> FixedTimeMicros();

// "2026-03-29" in UTC, or "" for a time outside the years 1970 to 9999.
std::string UtcDate(int64_t micros);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_CLOCK_H_
