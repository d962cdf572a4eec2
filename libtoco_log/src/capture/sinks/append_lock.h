#ifndef LIBTOCO_LOG_SRC_CAPTURE_SINKS_APPEND_LOCK_H_
#define LIBTOCO_LOG_SRC_CAPTURE_SINKS_APPEND_LOCK_H_

#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// Makes the processes that append to one file take turns, so that one can
// remove a torn record of its own before another writes after it.
class AppendLock {
 public:
  // Goes on without the lock if the file system has none, or after a second.
  // It then clears `may_wait`, so that a stuck holder costs that second once.
  // `file` must outlive this object.
  AppendLock(const FileDescriptor& file, bool& may_wait);
  AppendLock(const AppendLock&) = delete;
  AppendLock& operator=(const AppendLock&) = delete;
  ~AppendLock();

 private:
  const FileDescriptor& file_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_SINKS_APPEND_LOCK_H_
