#include "libtoco_log/io/utf8.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

namespace toco_log {
namespace {

struct Character {
  char32_t code_point;
  size_t bytes;
};

// The first code point that needs 2, 3 and 4 bytes.
constexpr std::array<char32_t, 3> kFirstOfLength = {0x80, 0x800, 0x10000};

bool IsScalarValue(char32_t code_point) {
  return code_point <= 0x10FFFF && (code_point < 0xD800 || code_point > 0xDFFF);
}

bool IsAscii(std::string_view text) {
  // No early exit, so that the compiler can vectorize the loop.
  uint8_t bits = 0;
  for (const char byte : text) bits |= static_cast<uint8_t>(byte);
  return bits < 0x80;
}

std::optional<Character> DecodeFirst(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const auto bytes = static_cast<size_t>(std::countl_one(lead));
  if (bytes == 0) return Character{.code_point = lead, .bytes = 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return std::nullopt;
  char32_t code_point = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!IsContinuation(byte)) return std::nullopt;
    code_point = (code_point << 6U) | (static_cast<uint8_t>(byte) & 0x3FU);
  }
  if (code_point < kFirstOfLength[bytes - 2] || !IsScalarValue(code_point)) {
    return std::nullopt;
  }
  return Character{.code_point = code_point, .bytes = bytes};
}

bool ActsOnTerminal(char32_t code_point) {
  const auto within = [&](char32_t first, char32_t last) {
    return code_point >= first && code_point <= last;
  };
  return within(0, 0x1F) || within(0x7F, 0x9F) || within(0x200E, 0x200F) ||
         within(0x2028, 0x202E) || within(0x2066, 0x2069) ||
         within(0xFFFE, 0xFFFF);
}

std::string Escape(std::string_view text, bool for_terminal) {
  std::string escaped;
  escaped.reserve(text.size());
  while (!text.empty()) {
    const std::optional<Character> next = DecodeFirst(text);
    const std::string_view bytes = text.substr(0, next ? next->bytes : 1);
    if (next && !(for_terminal && ActsOnTerminal(next->code_point))) {
      escaped += bytes;
    } else {
      for (const char byte : bytes) {
        escaped += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
      }
    }
    text.remove_prefix(bytes.size());
  }
  return escaped;
}

}  // namespace

bool IsValidUtf8(std::string_view text) {
  if (IsAscii(text)) return true;
  while (!text.empty()) {
    const std::optional<Character> next = DecodeFirst(text);
    if (!next) return false;
    text.remove_prefix(next->bytes);
  }
  return true;
}

std::string ToValidUtf8(std::string_view text) {
  return IsAscii(text) ? std::string(text)
                       : Escape(text, /*for_terminal=*/false);
}

std::string EscapeForTerminal(std::string_view text) {
  return Escape(text, /*for_terminal=*/true);
}

std::string KeepEnd(std::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes) return std::string(text);
  text.remove_prefix(text.size() - max_bytes);
  return "..." + std::string(std::ranges::find_if_not(text, IsContinuation),
                             text.end());
}

size_t CountCharacters(std::string_view text) {
  return text.size() -
         static_cast<size_t>(std::ranges::count_if(text, IsContinuation));
}

void AppendUtf8(char32_t code_point, std::string& text) {
  if (!IsScalarValue(code_point)) code_point = 0xFFFD;
  const auto continuations = static_cast<unsigned>(
      std::ranges::upper_bound(kFirstOfLength, code_point) -
      kFirstOfLength.begin());
  const unsigned marker = continuations == 0 ? 0 : 0xFF80U >> continuations;
  text += static_cast<char>(marker | (code_point >> (6 * continuations)));
  for (unsigned left = continuations; left > 0; --left) {
    text +=
        static_cast<char>(0x80U | ((code_point >> (6 * (left - 1))) & 0x3FU));
  }
}

}  // namespace toco_log
