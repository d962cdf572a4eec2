#ifndef LIBTOCO_LOG_BASE_PROGRESS_H_
#define LIBTOCO_LOG_BASE_PROGRESS_H_

#include <cstdint>
#include <functional>

namespace toco_log {

// Called periodically with how many bytes of a long job are done. `total` is 0
// where it is not known. May be empty.
using ProgressCallback = std::function<void(uint64_t done, uint64_t total)>;

}  // namespace toco_log

#endif  // LIBTOCO_LOG_BASE_PROGRESS_H_
