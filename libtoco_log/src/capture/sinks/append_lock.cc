#include "libtoco_log/src/capture/sinks/append_lock.h"

#include <fcntl.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <thread>

namespace toco_log {
namespace {

// Not flock(2), which a script may hold on the log for the whole of our run.
bool TrySetLock(const FileDescriptor& file, int16_t type) {
  struct flock whole_file = {};
  whole_file.l_type = type;
  return fcntl(file.number(), F_OFD_SETLK, &whole_file) == 0;
}

}  // namespace

AppendLock::AppendLock(const FileDescriptor& file, bool& may_wait)
    : file_(file) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(1);
  while (!TrySetLock(file, F_WRLCK)) {
    may_wait = may_wait && errno == EAGAIN && Clock::now() < deadline;
    if (!may_wait) return;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  may_wait = true;
}

AppendLock::~AppendLock() { TrySetLock(file_, F_UNLCK); }

}  // namespace toco_log
