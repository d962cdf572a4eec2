#include "libtoco_log/tensor/number_spelling.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <system_error>

#include "absl/strings/ascii.h"
#include "libtoco_log/io/split.h"

namespace toco_log {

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
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  return ParseReal(pointed);
}

bool HasThousandsCommas(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const auto [whole, fraction] = SplitOnce(text, '.');
  for (size_t index = 0; index < whole.size(); ++index) {
    const bool at_comma = index > 0 && (whole.size() - index) % 4 == 0;
    if (at_comma ? whole[index] != ',' : !absl::ascii_isdigit(whole[index]))
      return false;
  }
  return whole.size() > 4 && whole.size() % 4 != 0 && !whole.starts_with('0') &&
         fraction.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace toco_log
