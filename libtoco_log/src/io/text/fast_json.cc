#include "libtoco_log/src/io/text/fast_json.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

// Whether a byte needs an escape, or is not ASCII. `bytes` is one signed byte,
// or a vector of them.
auto IsSpecialInJson(auto bytes) {
  return (bytes < ' ') | (bytes == '\x7f') | (bytes == '"') | (bytes == '\\') |
         (bytes == '<');
}

// Copies `text` to `room` up to its first special byte, or until `room` is
// full, and returns how many bytes that was. Most of a log's time goes here, so
// it takes sixteen at once.
size_t CopyPlainInJson(std::string_view text, std::span<char> room) {
  using Block [[gnu::vector_size(16)]] = int8_t;
  text = text.substr(0, room.size());
  size_t at = 0;
  if (text.size() < sizeof(Block)) {
    for (; at < text.size() &&
           IsSpecialInJson(static_cast<int8_t>(text[at])) == 0;
         ++at)
      room[at] = text[at];
    return at;
  }
  // The last block overlaps the one before it.
  const size_t last = text.size() - sizeof(Block);
  for (;; at = std::min(at + sizeof(Block), last)) {
    Block block;
    std::memcpy(&block, &text[at], sizeof(block));
    std::memcpy(&room[at], &block, sizeof(block));
    const auto marks = std::bit_cast<__uint128_t>(IsSpecialInJson(block));
    const auto low = static_cast<uint64_t>(marks);
    const auto high = static_cast<uint64_t>(marks >> 64U);
    if (marks != 0)
      return at + (low == 0 ? 8 : 0) +
             (std::countr_zero(low == 0 ? high : low) / 8);
    if (at == last) return text.size();
  }
}

bool IsAboveAscii(char byte) { return static_cast<uint8_t>(byte) >= 0x80; }

void AppendJsonEscape(uint8_t byte, BufferedAppender& json) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  if (byte == '"') {
    json += R"(\")";
  } else if (byte == '\\') {
    json += R"(\\)";
  } else if (byte == '\n') {
    json += R"(\n)";
  } else if (byte == '\t') {
    json += R"(\t)";
  } else {
    json += R"(\u00)";
    json += kDigits.substr(byte >> 4U, 1);
    json += kDigits.substr(byte & 15U, 1);
  }
}

// Appends `text` up to its first byte above ASCII, and returns the rest.
std::string_view AppendAsciiToJson(std::string_view text,
                                   BufferedAppender& json) {
  constexpr size_t kRunBytes = 256;
  while (true) {
    size_t plain = 0;
    json.Write<kRunBytes>([&](auto room) {
      plain = CopyPlainInJson(text, room);
      return room.data() + plain;
    });
    text.remove_prefix(plain);
    if (text.empty() || IsAboveAscii(text.front())) return text;
    if (plain == kRunBytes) continue;
    AppendJsonEscape(text.front(), json);
    text.remove_prefix(1);
  }
}

TOCO_RARELY_CALLED void AppendUnicodeToJson(std::string_view bytes,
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
