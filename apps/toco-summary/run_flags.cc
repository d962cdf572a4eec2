#include "apps/toco-summary/run_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "apps/common/program.h"
#include "libtoco_log/src/base/number_text.h"

namespace toco_log::cli {

void DeclareRunFlags(Flags& flags, RunQuery& query) {
  flags.Arguments("PATH", query.paths, "Event files, or folders of runs")
      .required = true;
  flags.RepeatedText("--run", "GLOB", query.run_patterns,
                     "Read only the runs that match. May be repeated");
  flags.Switch("--all-points", query.all_points,
               "Keep the values that a restart or a repeated step supersedes");
}

Verdict ReportProblems(const EventProblems& problems) {
  constexpr size_t kMaxShown = 20;
  std::ranges::for_each(
      std::span(problems).first(std::min(problems.size(), kMaxShown)), Warn);
  if (problems.size() > kMaxShown)
    Warn(fmt::format("and {} more", problems.size() - kMaxShown));
  Verdict verdict;
  if (!problems.empty()) verdict.Fail(problems.front());
  return verdict;
}

}  // namespace toco_log::cli
