#include "libtoco_log/src/summary/runs/run.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace toco_log {
namespace {

constexpr auto kKindsOfTypes =
    std::to_array<std::string_view>({"scalar", "histogram", "text", "hparams"});

}  // namespace

std::string Scalar::ToString() const {
  return is_float32 && !std::isnan(value)
             ? fmt::to_string(static_cast<float>(value))
             : FormatReal(value);
}

std::optional<ValueType> TypeOfKind(std::string_view kind) {
  // A tensor that names no plugin is read as a scalar, if it has one value.
  if (kind == "tensor") return ValueType::kScalar;
  const auto* found = std::ranges::find(kKindsOfTypes, kind);
  if (found == kKindsOfTypes.end()) return std::nullopt;
  return static_cast<ValueType>(found - kKindsOfTypes.begin());
}

std::string_view KindOfType(ValueType type) {
  return kKindsOfTypes.at(static_cast<size_t>(type));
}

SeriesPoint ToSeriesPoint(const std::string& run, Point point) {
  SeriesPoint result = {run, point.step, point.wall_time, 0.0};
  std::visit(
      [&]<typename Value>(Value& value) {
        if constexpr (std::is_same_v<Value, Scalar>) {
          result.value = value.value;
          result.is_float32 = value.is_float32;
        } else {
          result.value = std::move(value);
        }
      },
      point.value);
  return result;
}

std::vector<std::string> RunData::TagNames() const {
  std::vector<std::string> names;
  names.reserve(tags.size());
  for (const auto& [tag, data] : tags) names.push_back(tag);
  return names;
}

EventProblems RunSet::Problems() const {
  EventProblems all;
  for (const RunData& run : runs) {
    all.insert(all.end(), run.problems.begin(), run.problems.end());
    for (const auto& [name, tag] : run.tags)
      all.insert(all.end(), tag.problems.begin(), tag.problems.end());
  }
  return all;
}

std::string FormatReal(double number) {
  return std::isnan(number) ? "nan" : fmt::to_string(number);
}

bool MatchesName(const std::string& pattern, const std::string& name) {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

}  // namespace toco_log
