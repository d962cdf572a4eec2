#ifndef LIBTOCO_LOG_SRC_IO_TEXT_JSON_ESCAPES_H_
#define LIBTOCO_LOG_SRC_IO_TEXT_JSON_ESCAPES_H_

#include <cstddef>
#include <span>
#include <string_view>

namespace toco_log {

// Room for several blocks of text, or for one whose every byte needs an escape.
inline constexpr size_t kJsonRoomBytes = 768;

// Moves the start of `text` to `room` with JSON's escapes, and returns the end
// of what it wrote. It stops at a byte above ASCII, or when room runs short.
char* MoveAsciiToJson(std::string_view& text,
                      std::span<char, kJsonRoomBytes> room);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_TEXT_JSON_ESCAPES_H_
