// The ways that one number is written.

#ifndef LIBTOCO_LOG_TENSOR_NUMBER_SPELLING_H_
#define LIBTOCO_LOG_TENSOR_NUMBER_SPELLING_H_

#include <optional>
#include <string_view>

namespace toco_log {

// As Python's float() takes it: "+1.5e3", "nan" or "-inf".
std::optional<double> ParseReal(std::string_view text);

// The same with a comma or a point.
std::optional<double> ParseWithDecimalComma(std::string_view text);

// Such as "1,234" or "12,345,678.9".
bool HasThousandsCommas(std::string_view text);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TENSOR_NUMBER_SPELLING_H_
