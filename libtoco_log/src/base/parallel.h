#ifndef LIBTOCO_LOG_SRC_BASE_PARALLEL_H_
#define LIBTOCO_LOG_SRC_BASE_PARALLEL_H_

#include <cstddef>
#include <functional>

#include "absl/status/status.h"

namespace toco_log {

// The part of a task that must run in order.
using OrderedStep = std::function<absl::Status()>;

// Runs `task(0)` to `task(count - 1)` on up to `jobs` threads, the caller's
// among them. The steps that they return run one at a time and in that order,
// up to the first error. The number of waiting steps is bounded.
absl::Status RunInOrder(size_t count, size_t jobs,
                        const std::function<OrderedStep(size_t)>& task);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_PARALLEL_H_
