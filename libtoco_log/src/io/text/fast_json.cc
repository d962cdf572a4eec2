#include "libtoco_log/src/io/text/fast_json.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {

namespace {

bool IsPlainInJson(char byte) {
  return byte >= ' ' && byte < '\x7f' && byte != '"' && byte != '\\' &&
         byte != '<';
}

// How many bytes at the start of `text` are plain. Most of a log's time goes
// here, so it looks at sixteen at once.
size_t CountPlainInJson(std::string_view text) {
  using Block [[gnu::vector_size(16)]] = int8_t;
  if (text.size() < sizeof(Block))
    return std::ranges::find_if_not(text, IsPlainInJson) - text.begin();
  const size_t last = text.size() - sizeof(Block);
  // The last block overlaps the one before it.
  for (size_t start = 0;; start = std::min(start + sizeof(Block), last)) {
    Block block;
    std::memcpy(&block, &text[start], sizeof(block));
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>(
        (block < ' ') | (block == '\x7f') | (block == '"') | (block == '\\') |
        (block == '<'));
    if (halves[0] != 0) return start + (std::countr_zero(halves[0]) / 8);
    if (halves[1] != 0) return start + 8 + (std::countr_zero(halves[1]) / 8);
    if (start == last) return text.size();
  }
}

}  // namespace

void AppendJsonString(std::string_view text, std::string& json) {
  BufferedAppender appender(json);
  AppendJsonString(text, appender);
}

TOCO_INLINE_CALLS void AppendJsonString(std::string_view text,
                                        BufferedAppender& json) {
  constexpr std::string_view kEscaped = "\"\\\n\t";
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string valid;
  bool is_checked = false;
  json += "\"";
  while (true) {
    const size_t plain = CountPlainInJson(text);
    json += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const auto byte = static_cast<uint8_t>(text.front());
    if (byte >= 0x80 && !std::exchange(is_checked, true) &&
        !IsValidUtf8(text)) {
      text = valid = ToValidUtf8(text);
      continue;
    }
    if (byte >= 0x80) {
      json += text.substr(0, 1);
    } else if (const size_t place = kEscaped.find(text.front());
               place != std::string_view::npos) {
      json += std::string_view(R"(\"\\\n\t)").substr(2 * place, 2);
    } else {
      json += "\\u00";
      json += kDigits.substr(byte >> 4U, 1);
      json += kDigits.substr(byte & 15U, 1);
    }
    text.remove_prefix(1);
  }
  json += "\"";
}

}  // namespace toco_log
