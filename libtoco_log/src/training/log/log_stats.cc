#include "libtoco_log/src/training/log/log_stats.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace toco_log {

ExactNumber ListStats::Quantile(double fraction) const {
  const double wanted = std::ceil(fraction * static_cast<double>(finite));
  uint64_t seen = 0;
  for (const auto& [value, count] : counts) {
    seen += count;
    if (static_cast<double>(seen) >= wanted) return value;
  }
  return counts.rbegin()->first;
}

std::string ListStats::Text(ExactNumber value) const {
  std::string bytes;
  return AppendNumber(spec, value, bytes).ok() ? ElementText(spec, bytes, 0)
                                               : fmt::to_string(value);
}

void LogStats::Add(const Trajectory& trajectory) {
  const LogSchema& schema = trajectory.schema;
  ++contexts;
  empty_contexts += trajectory.steps() == 0 ? 1 : 0;
  steps += trajectory.steps();
  for (size_t list = 0; list < schema.list_count(); ++list) {
    const TensorSpec& spec = schema.list(list);
    // A list nearly always has the same index as in the previous context.
    auto found = list < lists.size() && lists[list].spec == spec
                     ? lists.begin() + static_cast<ptrdiff_t>(list)
                     : std::ranges::find(lists, spec, &ListStats::spec);
    if (found == lists.end()) {
      const std::string& name = spec.name();
      found = lists.insert(found, {.spec = spec});
      found->is_reward = list == schema.features.size();
      found->is_decision = (schema.advice && name == schema.advice->name()) ||
                           name == "inlining_decision" ||
                           name == "index_to_evict";
    }
    const size_t count = trajectory.StepsIn(list) * spec.element_count();
    for (size_t index = 0; index < count; ++index) {
      const ExactNumber value = NumberAt(spec, trajectory.lists[list], index);
      ++(std::isfinite(value) ? found->finite : found->non_finite);
      if (!std::isfinite(value)) continue;
      ++found->counts[value];
      found->sum += value;
    }
  }
}

}  // namespace toco_log
