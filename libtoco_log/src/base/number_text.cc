#include "libtoco_log/src/base/number_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {

std::string FormatCount(uint64_t count) {
  return fmt::format("{}", fmt::group_digits(count));
}

std::string FormatBytes(uint64_t bytes) {
  constexpr auto kUnits = std::to_array<std::string_view>(
      {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"});
  constexpr int kStep = 1024;
  if (bytes < kStep) return fmt::format("{} B", bytes);
  double amount = static_cast<double>(bytes) / kStep;
  size_t unit = 0;
  for (; amount >= kStep; ++unit) amount /= kStep;
  return fmt::format("{:.1f} {}", amount, kUnits.at(unit));
}

std::string Plural(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", FormatCount(count), noun,
                     count == 1 ? "" : "s");
}

absl::StatusOr<uint64_t> ParseCount(std::string_view text) {
  if (const auto count = ParseNumber<uint64_t>(text)) return *count;
  return InvalidError("'{}' is not a whole number", text);
}

absl::StatusOr<uint64_t> ParseBytes(std::string_view text) {
  const std::string_view digits =
      text.substr(0, text.find_first_not_of("0123456789."));
  std::string unit(text.substr(digits.size()));
  absl::AsciiStrToLower(&unit);
  if (unit.starts_with(' ')) unit.erase(0, 1);
  const std::optional<uint64_t> count = ParseNumber<uint64_t>(digits);
  if (count && (unit.empty() || unit == "b")) return *count;
  const std::optional<double> amount = ParseNumber<double>(digits);
  const size_t power =
      unit.empty() ? 0 : std::string_view("kmgt").find(unit.front()) + 1;
  const std::string rest = unit.substr(power == 0 ? 0 : 1);
  if (power > 0 && (rest.empty() || rest == "b" || rest == "ib") && amount) {
    const double bytes =
        std::round(*amount * std::pow(rest == "b" ? 1000 : 1024, power));
    if (bytes < 0x1p63) return static_cast<uint64_t>(bytes);
  }
  return InvalidError("'{}' is not a size, such as 300000, 2MB or 1.5MiB",
                      text);
}

std::optional<double> ParseReal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [stop, error] =
      std::from_chars(text.data(), text.data() + text.size(), number);
  if (text.empty() || stop != text.data() + text.size()) return std::nullopt;
  // Zero or an infinity, as in Python.
  if (error == std::errc::result_out_of_range)
    return std::strtod(std::string(text).c_str(), nullptr);
  return number;
}

std::optional<double> ParseWithDecimalComma(std::string_view text) {
  std::string with_point(text);
  std::ranges::replace(with_point, ',', '.');
  return ParseReal(with_point);
}

bool HasThousandsCommas(std::string_view text) {
  TakePrefix("-", text);
  const auto [whole, fraction] = SplitOnce(text, '.');
  for (size_t index = 0; index < whole.size(); ++index) {
    const bool at_comma = index > 0 && (whole.size() - index) % 4 == 0;
    if (at_comma ? whole[index] != ',' : !absl::ascii_isdigit(whole[index]))
      return false;
  }
  return whole.size() > 4 && whole.size() % 4 != 0 && !whole.starts_with('0') &&
         HasOnly(fraction, "0123456789");
}

}  // namespace toco_log
