#ifndef LIBTOCO_LOG_SUMMARY_EVENT_WRITER_H_
#define LIBTOCO_LOG_SUMMARY_EVENT_WRITER_H_

#include <cstdint>
#include <span>
#include <string>

#include "absl/status/status.h"

namespace toco_log {

// Adds an event at `step` for each of `summaries`, which are in wire format, to
// the event files in the folder `logdir`, and makes that if need be. Several
// processes may call it at once and in any order of steps, and a failure or a
// kill damages no earlier event. See docs/events.md.
absl::Status WriteEvents(const std::string& logdir, int64_t step,
                         std::span<const std::string> summaries);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SUMMARY_EVENT_WRITER_H_
