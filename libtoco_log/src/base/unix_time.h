#ifndef LIBTOCO_LOG_SRC_BASE_UNIX_TIME_H_
#define LIBTOCO_LOG_SRC_BASE_UNIX_TIME_H_

#include <chrono>
#include <cstdint>

namespace toco_log {

inline constexpr int64_t kMicrosPerSecond = 1'000'000;

// Unix time, now.
inline int64_t NowMicros() {
  const auto now = std::chrono::system_clock::now();
  return now.time_since_epoch() / std::chrono::microseconds(1);
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_UNIX_TIME_H_
