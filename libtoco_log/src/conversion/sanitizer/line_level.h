#ifndef LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_LINE_LEVEL_H_
#define LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_LINE_LEVEL_H_

#include <cstdint>
#include <string_view>

namespace toco_log {

enum class LineLevel : uint8_t { kNone, kInfo, kWarning, kError };

// The level in the header of the first line of `text`, after any prefix that CI
// has added. In logcat only the tags of the runtimes count, since the rest of a
// device logs errors all the time.
LineLevel ReadLineLevel(std::string_view text);

// Whether `before`, the start of a line, is empty or ends like a place, a tag
// or a time, so that a message may start after it.
bool IsLinePrefix(std::string_view before);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_LINE_LEVEL_H_
