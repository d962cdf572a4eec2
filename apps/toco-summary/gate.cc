#include "libtoco_log/src/summary/runs/gate.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-summary/commands.h"
#include "apps/toco-summary/run_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/report/text/summary/gate_view.h"
#include "libtoco_log/src/summary/runs/requirement.h"
#include "libtoco_log/src/summary/runs/run_reader.h"

namespace toco_log::cli {
namespace {

struct GateFlags {
  RunQuery runs;
  std::vector<std::string> requirements;
  bool finite = false;
  Output output;
};

absl::StatusOr<ExitStatus> GateRuns(const GateFlags& flags) {
  GateRules rules = {.requirements = {}, .finite = flags.finite};
  for (const std::string& text : flags.requirements) {
    TOCO_ASSIGN_OR_RETURN(rules.requirements.emplace_back(),
                          WithContext("--require", ParseRequirement(text)));
  }
  TOCO_ASSIGN_OR_RETURN(const GateReport report, RunGate(flags.runs, rules));
  ReportProblems(report.problems);
  for (const Verdict::Reason& reason : report.verdict.reasons()) {
    if (reason.kind == Verdict::Reason::Kind::kUnread) Report(reason.text);
  }
  const Output& output = flags.output;
  return output.Write(output.IsJson() ? GateAsJson(report, output.style())
                                      : GateAsText(report, output.style()),
                      report.verdict);
}

}  // namespace

void DeclareGate(Flags& flags) {
  auto* values = flags.SetAction(GateRuns);
  DeclareRunFlags(flags, values->runs);
  flags.RepeatedText(
      "--require", "RULE", values->requirements,
      "A comparison that every run must meet: TAG (its last value), min(TAG), "
      "max(TAG), last(TAG) or step(TAG), then < <= > >= == or !=, and a "
      "number. May be "
      "repeated");
  flags.Switch("--finite", values->finite,
               "Fail if any scalar is NaN or infinite");
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
