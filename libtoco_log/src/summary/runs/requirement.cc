#include "libtoco_log/src/summary/runs/requirement.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <variant>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

// These two lists are in the order of their enums.
constexpr auto kAggregateOpenings =
    std::to_array<std::string_view>({"last(", "min(", "max(", "step("});
constexpr auto kComparisonSigns =
    std::to_array<std::string_view>({"<", "<=", ">", ">=", "==", "!="});

// Removes the quotes around `text`, and returns whether it had any.
bool TakeQuotes(std::string_view& text) {
  if (text.size() < 2 || !Contains("'\"", text.front()) ||
      text.back() != text.front())
    return false;
  text = text.substr(1, text.size() - 2);
  return true;
}

void ParseOperand(std::string_view operand, Requirement& requirement) {
  const bool is_quoted = TakeQuotes(operand);
  requirement.tag = operand;
  if (is_quoted || !operand.ends_with(')')) return;
  for (size_t index = 0; index < kAggregateOpenings.size(); ++index) {
    std::string_view inner = operand.substr(0, operand.size() - 1);
    if (!TakePrefix(kAggregateOpenings[index], inner)) continue;
    inner = TrimBlanks(inner);
    if (!TakeQuotes(inner)) requirement.whole_tag = operand;
    requirement.aggregate = static_cast<Aggregate>(index);
    requirement.tag = inner;
  }
}

// Leaves a number that float32 would turn into zero or infinity.
double RoundToFloat32(double number) {
  const bool is_in_range =
      std::abs(number) >= std::numeric_limits<float>::min() &&
      std::abs(number) <= std::numeric_limits<float>::max();
  return is_in_range ? static_cast<float>(number) : number;
}

}  // namespace

bool Requirement::IsMetBy(const Point& point) const {
  const Scalar scalar = aggregate == Aggregate::kStep
                            ? Scalar{static_cast<double>(point.step)}
                            : std::get<Scalar>(point.value);
  const double value = scalar.value;
  const double limit =
      scalar.is_float32 ? RoundToFloat32(threshold) : threshold;
  switch (comparison) {
    case Comparison::kLess:
      return value < limit;
    case Comparison::kLessOrEqual:
      return value <= limit;
    case Comparison::kGreater:
      return value > limit;
    case Comparison::kGreaterOrEqual:
      return value >= limit;
    case Comparison::kEqual:
      return value == limit;
    case Comparison::kNotEqual:
      return value < limit || value > limit;
  }
  return false;
}

absl::StatusOr<Requirement> ParseRequirement(std::string_view text) {
  // A tag may hold these too, but a number cannot, so the last ones count.
  constexpr std::string_view kSignCharacters = "<>=!";
  const size_t sign_end = text.find_last_of(kSignCharacters) + 1;
  const size_t sign_start =
      text.substr(0, sign_end).find_last_not_of(kSignCharacters) + 1;
  const auto* sign = std::ranges::find(
      kComparisonSigns, text.substr(sign_start, sign_end - sign_start));
  if (sign == kComparisonSigns.end()) {
    return InvalidError("'{}': it needs one of {}, as in 'loss < 0.3'", text,
                        Join(kComparisonSigns, " "));
  }
  const std::string_view number = TrimBlanks(text.substr(sign_end));
  const std::optional<double> threshold = ParseReal(number);
  if (!threshold || std::isnan(*threshold)) {
    return InvalidError("'{}': '{}' is not a number such as 0.3 or 1e-4", text,
                        number);
  }
  Requirement requirement;
  requirement.text = TrimBlanks(text);
  requirement.comparison =
      static_cast<Comparison>(sign - kComparisonSigns.begin());
  requirement.threshold = *threshold;
  ParseOperand(TrimBlanks(text.substr(0, sign_start)), requirement);
  if (requirement.tag.empty()) return InvalidError("'{}': it has no tag", text);
  return requirement;
}

}  // namespace toco_log
