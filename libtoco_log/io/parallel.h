#ifndef LIBTOCO_LOG_IO_PARALLEL_H_
#define LIBTOCO_LOG_IO_PARALLEL_H_

#include <cstddef>
#include <functional>

#include "absl/status/status.h"
#include "libtoco_log/io/threads.h"

namespace toco_log {

// The part of a task that has to wait for its turn.
using OrderedStep = std::function<absl::Status()>;

// Runs `task(0)` to `task(count - 1)` on up to `jobs` threads, the caller's
// among them. The steps that they return run one at a time and in that order,
// up to the first error. Only a bounded number ever wait.
absl::Status RunInOrder(size_t count, size_t jobs,
                        const std::function<OrderedStep(size_t)>& task);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_PARALLEL_H_
