#ifndef LIBTOCO_LOG_SRC_BASE_LOST_PAGES_H_
#define LIBTOCO_LOG_SRC_BASE_LOST_PAGES_H_

#include <atomic>

namespace toco_log {

// GuardMappedReads points this at a flag, which its signal handler sets.
inline thread_local const std::atomic<bool>* lost_pages_flag = nullptr;

// Whether this thread reads zeros in place of a mapped file that shrank. Its
// work will then end in an error, so a long loop may stop.
inline bool HasLostPages() {
  return lost_pages_flag != nullptr && *lost_pages_flag;
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_LOST_PAGES_H_
