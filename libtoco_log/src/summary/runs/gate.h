// Checks the scalars of training runs. It fails closed: what could not be read
// or found is unchecked, and never passes.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_RUNS_GATE_H_
#define LIBTOCO_LOG_SRC_SUMMARY_RUNS_GATE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/verdict.h"
#include "libtoco_log/src/summary/runs/requirement.h"
#include "libtoco_log/src/summary/runs/run.h"
#include "libtoco_log/src/summary/runs/run_reader.h"
#include "libtoco_log/summary/event_reader.h"

namespace toco_log {

struct GateRules {
  // Every run must meet each of them.
  std::vector<Requirement> requirements;
  // No scalar of any tag may be NaN or infinite, not even a superseded one.
  bool finite = false;
};

// The result of one rule for one run. The rule "finite" has a result for each
// tag that breaks it, or else a single one without a tag.
struct GateCheck {
  struct Evidence {
    int64_t step = 0;
    Scalar scalar;
  };

  Verdict::Outcome status = Verdict::Outcome::kUnchecked;
  std::string run;
  std::string rule;
  std::optional<std::string> tag = {};
  std::optional<Evidence> evidence = {};
  // Why it is unchecked.
  std::string reason = {};
};

struct GateReport {
  Verdict verdict;
  std::vector<GateCheck> checks;
  // How many values of the checked tags a restart has superseded.
  uint64_t superseded = 0;
  EventProblems problems;
};

// Fails if there is no rule, or no run. With RunQuery::all_points, no file
// counts as a restart.
absl::StatusOr<GateReport> RunGate(RunQuery query, const GateRules& rules);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_RUNS_GATE_H_
