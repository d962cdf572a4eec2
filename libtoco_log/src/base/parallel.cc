#include "libtoco_log/src/base/parallel.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <new>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/threads.h"

namespace toco_log {
namespace {

// There is no dedicated thread for the ordered steps. The thread that finishes
// the next task in order runs them.
class OrderedRun {
 public:
  OrderedRun(size_t count, const std::function<OrderedStep(size_t)>& task)
      : count_(count), task_(task) {}

  void Work() {
    std::unique_lock lock(mutex_);
    try {
      while (RunNextTask(lock)) RunReadySteps(lock);
    } catch (const std::bad_alloc&) {
      if (!lock.owns_lock()) lock.lock();
      status_.Update(LimitError("out of memory"));
      progressed_.notify_all();
    }
  }

  const absl::Status& status() const { return status_; }

 private:
  bool RunNextTask(std::unique_lock<std::mutex>& lock) {
    // How many tasks may finish ahead of one slow task.
    constexpr size_t kWindow = 4096;
    while (status_.ok() && next_task_ >= next_step_ + kWindow)
      progressed_.wait(lock);
    if (!status_.ok() || next_task_ == count_) return false;
    const size_t index = next_task_++;
    lock.unlock();
    OrderedStep step = task_(index);
    lock.lock();
    waiting_.emplace(index, std::move(step));
    return true;
  }

  // While a step runs, it is out of `waiting_` and no other thread finds one.
  void RunReadySteps(std::unique_lock<std::mutex>& lock) {
    while (status_.ok() && waiting_.contains(next_step_)) {
      OrderedStep step = std::move(waiting_.extract(next_step_).mapped());
      lock.unlock();
      const absl::Status status = std::exchange(step, nullptr)();
      lock.lock();
      status_.Update(status);
      ++next_step_;
      progressed_.notify_all();
    }
  }

  const size_t count_;
  const std::function<OrderedStep(size_t)>& task_;

  std::mutex mutex_;
  std::condition_variable progressed_;
  size_t next_task_ = 0;
  size_t next_step_ = 0;
  std::map<size_t, OrderedStep> waiting_;
  absl::Status status_;
};

}  // namespace

absl::Status RunInOrder(size_t count, size_t jobs,
                        const std::function<OrderedStep(size_t)>& task) {
  OrderedRun run(count, task);
  RunOnThreads(std::min(jobs, count), [&] { run.Work(); });
  return run.status();
}

}  // namespace toco_log
