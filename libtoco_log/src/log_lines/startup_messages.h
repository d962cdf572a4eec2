#ifndef LIBTOCO_LOG_SRC_LOG_LINES_STARTUP_MESSAGES_H_
#define LIBTOCO_LOG_SRC_LOG_LINES_STARTUP_MESSAGES_H_

#include <cstddef>

#include "libtoco_log/capture/log_record.h"

namespace toco_log {

// The number of lines at the start of `record` that are one of the harmless
// messages of starting TensorFlow or MediaPipe, or 0.
size_t CountStartupLines(const LogRecord& record);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_LOG_LINES_STARTUP_MESSAGES_H_
