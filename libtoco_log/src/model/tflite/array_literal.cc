#include "libtoco_log/src/model/tflite/array_literal.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

using enum SourceLanguage;

std::optional<int64_t> TakeDigits(std::string_view& text, int base,
                                  size_t most = SIZE_MAX) {
  const std::string_view digits = text.substr(0, most);
  uint64_t number = 0;
  const auto [end, error] =
      std::from_chars(digits.begin(), digits.end(), number, base);
  if (error != std::errc()) return std::nullopt;
  text = {end, text.end()};
  return static_cast<int64_t>(number);
}

// One character of a literal, which may be an escape sequence.
std::optional<int64_t> TakeCharacter(std::string_view& text,
                                     SourceLanguage language) {
  constexpr std::string_view kLetters = "abfnrtv\\'\"?";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\'\"?";
  if (text.empty() || text.front() == '\n') return std::nullopt;
  char character = text.front();
  if (TakePrefix("\\", text)) {
    // Only in C does an escape take every hex digit that follows.
    if (TakePrefix("x", text))
      return TakeDigits(text, 16, language == kC ? SIZE_MAX : 2);
    const size_t letter =
        text.empty() ? std::string_view::npos : kLetters.find(text.front());
    // Rust has \0, and no other octal escape.
    if (letter == std::string_view::npos)
      return TakeDigits(text, 8, language == kRust ? 1 : 3);
    character = kMeanings[letter];
  }
  text.remove_prefix(1);
  return static_cast<uint8_t>(character);
}

// A number or a character, with any sign and suffix.
std::optional<int64_t> TakeLiteral(std::string_view& text,
                                   SourceLanguage language) {
  if (TakePrefix(language == kRust ? "b'" : "'", text)) {
    const std::optional<int64_t> character = TakeCharacter(text, language);
    return TakePrefix("'", text) ? character : std::nullopt;
  }
  const bool is_negative = TakePrefix("-", text);
  int base = language == kC && text.starts_with('0') ? 8 : 10;
  if (TakePrefix("0x", text) || TakePrefix("0X", text)) {
    base = 16;
  } else if (TakePrefix("0b", text) || TakePrefix("0B", text)) {
    base = 2;
  } else if (TakePrefix("0o", text)) {
    base = 8;
  }
  const std::optional<int64_t> number = TakeDigits(text, base);
  if (!number || (is_negative && *number < 0)) return std::nullopt;
  if (!text.starts_with(','))
    text = TrimFront(text, language == kRust ? "_ui123468" : "uUlL");
  return is_negative ? -*number : *number;
}

// Such as "unsigned char" or "static_cast<std::uint8_t>".
bool TakeTypeName(std::string_view& text) {
  constexpr size_t kMaxBytes = 40;
  if (text.empty() || !absl::ascii_isalpha(text.front())) return false;
  const std::string_view start = text.substr(0, kMaxBytes);
  const auto* end = std::ranges::find_if_not(start, [](char character) {
    return absl::ascii_isalnum(character) ||
           Contains(std::string_view("_:<> "), character);
  });
  text = {end, text.end()};
  return true;
}

// A literal in any of the forms 1, (1), (T)1, T(1) and T{1}.
std::optional<int64_t> TakeConstant(std::string_view& text,
                                    SourceLanguage language) {
  if (text.empty() || absl::ascii_isdigit(text.front()) || language != kC)
    return TakeLiteral(text, language);
  const bool has_type = TakeTypeName(text);
  std::string_view closer;
  if (has_type && TakePrefix("{", text)) {
    closer = "}";
  } else if (TakePrefix("(", text)) {
    closer = ")";
  } else if (has_type) {
    return std::nullopt;
  }
  if (!has_type && !closer.empty() && TakeTypeName(text)) {
    if (!TakePrefix(std::exchange(closer, ""), text)) return std::nullopt;
    text = SkipSourceBlanks(text, language);
  }
  const std::optional<int64_t> value = TakeLiteral(text, language);
  return TakePrefix(closer, text) ? value : std::nullopt;
}

// A model may be written as little-endian words. The place of "TFL3" among the
// first elements tells their size.
size_t GuessElementBytes(std::string_view text, SourceLanguage language) {
  constexpr int64_t kIdentifier = 0x334c4654;
  for (const size_t bytes : {8, 4, 2}) {
    const std::optional<int64_t> value = TakeConstant(text, language);
    text = SkipSourceBlanks(text, language);
    if (!value || !TakePrefix(",", text)) break;
    if ((bytes == 8 && *value / (int64_t{1} << 32) == kIdentifier) ||
        (bytes == 4 && *value == kIdentifier) ||
        (bytes == 2 && *value == kIdentifier % (1 << 16)))
      return bytes;
    text = SkipSourceBlanks(text, language);
  }
  return 1;
}

// Whether `text` starts with a model as the string for Python's
// `bytes.fromhex`.
bool StartsModelInHex(std::string_view text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return false;
  text = TrimFront(text, "\"'\\ \t\r\n");
  const std::string_view mark =
      text.substr(std::min<size_t>(6, text.size()), 10);
  return mark == "0054464c33" || mark == "0054464C33";
}

bool FitsIn(size_t bytes, int64_t value) {
  if (bytes == sizeof(value)) return true;
  const int64_t limit = int64_t{1} << (8 * bytes);
  return value < limit && value >= -limit / 2;
}

}  // namespace

std::string_view SkipSourceBlanks(std::string_view text,
                                  SourceLanguage language) {
  while (!text.empty()) {
    if (absl::ascii_isspace(text.front()) || text.front() == '\\') {
      text.remove_prefix(1);
    } else if (text.front() != (language == kPython ? '#' : '/')) {
      return text;
    } else if (language == kPython || text.starts_with("//")) {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else if (text.starts_with("/*")) {
      const size_t end = text.find("*/", 2);
      text = end == std::string_view::npos ? text.substr(text.size())
                                           : text.substr(end + 2);
    } else {
      break;
    }
  }
  return text;
}

std::string_view OpeningQuote(std::string_view text, SourceLanguage language) {
  if (language != kC && !TakePrefix("b", text)) return "";
  if (language == kPython) {
    for (const std::string_view quote : {R"(""")", "'''", "'"}) {
      if (text.starts_with(quote)) return quote;
    }
  }
  return text.starts_with('"') ? "\"" : "";
}

std::string_view SkipToNextString(std::string_view text,
                                  SourceLanguage language) {
  text = SkipSourceBlanks(text, language);
  if (language != kPython || !text.starts_with('+')) return text;
  const std::string_view added = SkipSourceBlanks(text.substr(1), language);
  return OpeningQuote(added, language).empty() ? text : added;
}

ArrayLiteral::ArrayLiteral(std::string_view text, SourceLanguage language)
    : language_(language),
      text_(SkipSourceBlanks(text, language)),
      is_string_(!OpeningQuote(text_, language).empty()),
      is_hex_(language == kPython && StartsModelInHex(text_)),
      element_bytes_(GuessElementBytes(text_, language)) {}

bool ArrayLiteral::Read(size_t size, std::string& bytes) {
  if (is_hex_) return ReadHex(size, bytes);
  return is_string_ ? ReadStrings(size, bytes) : ReadList(size, bytes);
}

bool ArrayLiteral::ReadStrings(size_t size, std::string& bytes) {
  while (bytes.size() < size && !has_ended_) {
    if (quote_.empty()) {
      quote_ = OpeningQuote(text_, language_);
      has_ended_ = quote_.empty();
      if (!has_ended_)
        text_.remove_prefix(quote_.size() + (language_ == kC ? 0 : 1));
    } else if (TakePrefix(quote_, text_)) {
      quote_ = "";
      text_ = SkipToNextString(text_, language_);
    } else if (TakePrefix("\\\n", text_) || TakePrefix("\\\r\n", text_)) {
      if (language_ == kRust) text_ = TrimFront(text_, " \t\r\n");
    } else {
      const std::optional<int64_t> character = TakeCharacter(text_, language_);
      if (!character || !FitsIn(1, *character)) return false;
      bytes += static_cast<char>(*character);
    }
  }
  return true;
}

bool ArrayLiteral::ReadHex(size_t size, std::string& bytes) {
  while (bytes.size() < size && !has_ended_) {
    text_ = TrimFront(text_, "\"'+\\ \t\r\n");
    has_ended_ = text_.starts_with(')');
    if (has_ended_ || text_.empty()) break;
    const std::optional<int64_t> value = TakeDigits(text_, 16, 2);
    if (!value) return false;
    bytes += static_cast<char>(*value);
  }
  return true;
}

bool ArrayLiteral::ReadList(size_t size, std::string& bytes) {
  const auto is_at_closer = [&] {
    return language_ == kC ? text_.starts_with('}')
                           : text_.starts_with(']') || text_.starts_with(')');
  };
  while (bytes.size() < size && !text_.empty() && !has_ended_) {
    has_ended_ = is_at_closer();
    if (has_ended_) break;
    const std::optional<int64_t> value = TakeConstant(text_, language_);
    if (!value || !FitsIn(element_bytes_, *value)) return false;
    for (size_t byte = 0; byte < element_bytes_; ++byte)
      bytes += static_cast<char>(static_cast<uint64_t>(*value) >> (8 * byte));
    SkipToNextToken();
    if (!TakePrefix(",", text_) && !text_.empty() && !is_at_closer())
      return false;
    SkipToNextToken();
  }
  return true;
}

void ArrayLiteral::SkipToNextToken() {
  text_ = SkipSourceBlanks(text_, language_);
  // These directives cannot change which elements follow.
  while (text_.starts_with("#endif") || text_.starts_with("#pragma"))
    text_ = SkipSourceBlanks(
        text_.substr(std::min(text_.find('\n'), text_.size())), language_);
}

}  // namespace toco_log
