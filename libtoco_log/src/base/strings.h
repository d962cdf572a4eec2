// This folder holds what every layer uses: status, bytes, strings, time, hashes
// and parallel loops.
//
// String helpers for std::string_view, which Debian's Abseil does not take.

#ifndef LIBTOCO_LOG_SRC_BASE_STRINGS_H_
#define LIBTOCO_LOG_SRC_BASE_STRINGS_H_

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace toco_log {

// Whether `part`, a character or a string, occurs in `text`.
bool Contains(std::string_view text, const auto& part) {
  return text.find(part) != std::string_view::npos;
}

// Whether `text` is empty or has only characters from `allowed`.
inline bool HasOnly(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == std::string_view::npos;
}

// The text before and after the first `separator`, or all of `text` and "".
inline std::pair<std::string_view, std::string_view> SplitOnce(
    std::string_view text, char separator) {
  const size_t place = text.find(separator);
  if (place == std::string_view::npos) return {text, ""};
  return {text.substr(0, place), text.substr(place + 1)};
}

// The parts of `text` that are not empty.
inline std::vector<std::string_view> Split(std::string_view text,
                                           char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const auto [part, rest] = SplitOnce(text, separator);
    if (!part.empty()) parts.push_back(part);
    text = rest;
  }
  return parts;
}

// Removes `prefix` from `text`, and returns whether it was there.
inline bool TakePrefix(std::string_view prefix, std::string_view& text) {
  // Unlike starts_with, this is small enough for GCC to inline.
  if (text.size() < prefix.size() ||
      !std::equal(prefix.begin(), prefix.end(), text.begin()))
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Removes the decimal number that `text` starts with, if it is in range.
template <typename Number>
std::optional<Number> TakeNumber(std::string_view& text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc()) return std::nullopt;
  text = {end, text.end()};
  return number;
}

// `text` without any of `characters` at its front.
inline std::string_view TrimFront(std::string_view text,
                                  std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

// `text` without blanks at either end.
inline std::string_view TrimBlanks(std::string_view text) {
  text = TrimFront(text, " \t\r\n");
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

// `text` without its NUL bytes, which makes UTF-16 readable where it is ASCII.
inline std::string WithoutNuls(std::string_view text) {
  std::string rest(text);
  std::erase(rest, '\0');
  return rest;
}

// Whether `text` equals `pattern`, in which '#' is any digit.
inline bool MatchesDigits(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, [](char byte, char wanted) {
    return wanted == '#' ? byte >= '0' && byte <= '9' : byte == wanted;
  });
}

// `parts`, which are strings or integers, with `separator` between them.
template <typename Parts>
std::string Join(const Parts& parts, std::string_view separator) {
  std::string text;
  for (bool is_first = true; const auto& part : parts) {
    if (!std::exchange(is_first, false)) text += separator;
    using Part = std::remove_cvref_t<decltype(part)>;
    if constexpr (std::is_arithmetic_v<Part>) {
      static_assert(std::is_integral_v<Part> && !std::is_same_v<Part, bool>);
      text += std::to_string(part);
    } else {
      text += part;
    }
  }
  return text;
}

// Adds `name` to the sorted list `names`, unless it is there.
inline void InsertSorted(const std::string& name,
                         std::vector<std::string>& names) {
  const auto place = std::ranges::lower_bound(names, name);
  if (place == names.end() || *place != name) names.insert(place, name);
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_STRINGS_H_
