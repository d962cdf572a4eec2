#include "libtoco_log/summary/event_reader.h"

#include <algorithm>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/summary/runs/run.h"
#include "libtoco_log/src/summary/runs/run_reader.h"

namespace toco_log {

double Distribution::count() const {
  double total = 0;
  for (const Bucket& bucket : buckets) total += bucket.count;
  return total;
}

absl::StatusOr<EventOverview> ReadEventOverview(const RunQuery& runs,
                                                bool with_last_values) {
  const auto wants_values = [&](const std::string& /*tag*/,
                                std::string_view kind) {
    return with_last_values && (kind == "text" || kind == "hparams");
  };
  TOCO_ASSIGN_OR_RETURN(const RunSet set, ReadRuns(runs, wants_values));
  EventOverview overview = {
      set.files, set.records, {}, set.events, set.Problems()};
  for (const RunData& run : set.runs) {
    for (const auto& [name, data] : run.tags) {
      const auto [first, last] = std::ranges::minmax(data.steps);
      TagOverview& tag = overview.tags[{run.name, name}];
      tag = {data.kind, data.steps.size(), data.superseded, first, last};
      if (!data.points.empty())
        tag.last = ToSeriesPoint(run.name, data.points.back());
    }
  }
  return overview;
}

}  // namespace toco_log
