// Places buffers as Micro's default memory planner does.

#ifndef LIBTOCO_LOG_SRC_DEVICE_MICRO_GREEDY_PLANNER_H_
#define LIBTOCO_LOG_SRC_DEVICE_MICRO_GREEDY_PLANNER_H_

#include <cstdint>
#include <optional>
#include <span>

namespace toco_log {

struct PlannedBuffer {
  int64_t bytes = 0;
  // It is in use from `first` to `last`, both included. -1 is before the start.
  int64_t first = -1;
  int64_t last = -1;
  // Negative until it is placed. An offline plan sets it beforehand.
  int64_t offset = -1;
};

// Gives each buffer without an offset, largest first, the lowest one at which
// it overlaps no buffer in use at the same time. Returns the bytes that they
// span, or nothing if so many are in use at once that planning would take
// seconds.
std::optional<int64_t> PlanGreedily(std::span<PlannedBuffer> buffers);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_MICRO_GREEDY_PLANNER_H_
