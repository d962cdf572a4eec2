#include "libtoco_log/src/conversion/stats/conversion_counts.h"

#include <algorithm>
#include <functional>

namespace toco_log {

void ConversionCounts::Add(const ConversionCounts& other) {
  logs += other.logs;
  failed += other.failed;
  failed_without_op += other.failed_without_op;
  first_time = std::min(first_time, other.first_time);
  for (const auto& [name, count] : other.by_name) by_name[name] += count;
}

uint64_t ConversionCounts::Of(Measure measure, std::string_view name) const {
  const auto entry = by_name.find({measure, std::string(name)});
  return entry == by_name.end() ? 0 : entry->second;
}

std::vector<ConversionCounts::Named> ConversionCounts::Ranked(
    Measure measure) const {
  std::vector<Named> ranked;
  for (const auto& [name, count] : by_name) {
    if (name.first == measure) ranked.emplace_back(name.second, count);
  }
  std::ranges::stable_sort(ranked, std::greater(), &Named::second);
  return ranked;
}

std::vector<ConversionCounts::Named> ConversionCounts::RankedBlockers() const {
  std::vector<Named> ranked = Ranked(Measure::kBlockingOp);
  std::ranges::stable_sort(ranked, std::greater(), [this](const Named& op) {
    return Of(Measure::kOnlyBlocker, op.first);
  });
  return ranked;
}

}  // namespace toco_log
