// Formats and parses counts and sizes.

#ifndef LIBTOCO_LOG_SRC_BASE_NUMBER_TEXT_H_
#define LIBTOCO_LOG_SRC_BASE_NUMBER_TEXT_H_

#include <fmt/format.h>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {

// Appends the decimal digits of `value`, with no temporary string.
void AppendInteger(std::integral auto value, std::string& text) {
  const fmt::format_int digits(value);
  text.append(digits.data(), digits.size());
}

// As Join, for reals and booleans. fmt::join would compile all of fmt's
// formatting again in each folder.
std::string JoinFormatted(const auto& values, std::string_view separator) {
  std::string text;
  for (const auto value : values)
    text += fmt::format("{}{}", text.empty() ? "" : separator, value);
  return text;
}

// "1,234,567".
std::string FormatCount(uint64_t count);

// "512 B" or "2.8 MiB".
std::string FormatBytes(uint64_t bytes);

// "1 op" or "1,200 ops".
std::string Plural(uint64_t count, std::string_view noun);

// Parses all of `text`. Nothing if it is invalid or out of range.
template <typename Number>
std::optional<Number> ParseNumber(std::string_view text) {
  const std::optional<Number> number = TakeNumber<Number>(text);
  return text.empty() ? number : std::nullopt;
}

// Takes only digits.
absl::StatusOr<uint64_t> ParseCount(std::string_view text);

// Takes "300000", "2MB" (of 1000 kB), and "1.5 MiB" or "1.5M" (of 1024 KiB).
absl::StatusOr<uint64_t> ParseBytes(std::string_view text);

// As Python's float() takes it: "+1.5e3", "nan" or "-inf".
std::optional<double> ParseReal(std::string_view text);

// Parses a real number whose decimal mark is a comma or a point.
std::optional<double> ParseWithDecimalComma(std::string_view text);

// Such as "1,234" or "12,345,678.9".
bool HasThousandsCommas(std::string_view text);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_NUMBER_TEXT_H_
