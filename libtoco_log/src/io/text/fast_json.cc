#include "libtoco_log/src/io/text/fast_json.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/io/text/json_escapes.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

bool IsAboveAscii(char byte) { return static_cast<uint8_t>(byte) >= 0x80; }

// Appends `text` up to its first byte above ASCII, and returns the rest.
std::string_view AppendAsciiToJson(std::string_view text,
                                   BufferedAppender& json) {
  while (!text.empty() && !IsAboveAscii(text.front())) {
    json.Write<kJsonRoomBytes>(
        [&](auto room) { return MoveAsciiToJson(text, room); });
  }
  return text;
}

TOCO_NOT_INLINED void AppendUnicodeToJson(std::string_view bytes,
                                          BufferedAppender& json) {
  const std::string valid = ToValidUtf8(bytes);
  for (std::string_view text = valid; !text.empty();) {
    const size_t size =
        std::ranges::find_if_not(text, IsAboveAscii) - text.begin();
    json += text.substr(0, size);
    text = AppendAsciiToJson(text.substr(size), json);
  }
}

}  // namespace

void AppendJsonString(std::string_view text, std::string& json) {
  BufferedAppender appender(json);
  AppendJsonString(text, appender);
}

TOCO_INLINE_CALLS void AppendJsonString(std::string_view text,
                                        BufferedAppender& json) {
  json += "\"";
  text = AppendAsciiToJson(text, json);
  if (!text.empty()) AppendUnicodeToJson(text, json);
  json += "\"";
}

}  // namespace toco_log
