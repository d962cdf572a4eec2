#include "libtoco_log/summary/runs/gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-summary/commands.h"
#include "apps/toco-summary/run_flags.h"
#include "libtoco_log/base/number_text.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/text/json.h"
#include "libtoco_log/io/text/table.h"
#include "libtoco_log/summary/runs/requirement.h"
#include "libtoco_log/summary/runs/run_reader.h"

namespace toco_log::cli {
namespace {

struct GateFlags {
  RunQuery runs;
  std::vector<std::string> requirements;
  bool finite = false;
  Output output;
};

std::string GateAsJson(const GateReport& report) {
  OrderedJson checks = OrderedJson::array();
  for (const GateCheck& check : report.checks) {
    const auto& evidence = check.evidence;
    checks.push_back(
        {{"status", OutcomeName(check.status)},
         {"run", check.run},
         {"rule", check.rule},
         {"tag", OrNull(check.tag)},
         {"step", evidence ? OrderedJson(evidence->step) : nullptr},
         {"value", evidence ? JsonNumber(evidence->scalar.value) : nullptr},
         {"reason", NameFlags(check.reason)}});
  }
  return JsonLine({{"status", OutcomeName(report.verdict.outcome())},
                   {"checks", std::move(checks)},
                   {"superseded", report.superseded},
                   {"problems", report.problems}});
}

std::string GateAsText(const GateReport& report, const Output& output) {
  Table table("", {{"Result"},
                   {"Rule"},
                   {"Run"},
                   {"Tag"},
                   {"Step", true},
                   {"Value", true}});
  for (const GateCheck& check : report.checks) {
    const auto& evidence = check.evidence;
    table.AddRow(
        {std::string(OutcomeName(check.status)), check.rule, check.run,
         check.tag.value_or(""), evidence ? std::to_string(evidence->step) : "",
         evidence ? evidence->scalar.ToString() : ""},
        check.status == Verdict::Outcome::kPassed ? Style::kPlain
                                                  : Style::kNotice);
  }
  const auto count = [&](Verdict::Outcome status) {
    return std::ranges::count(report.checks, status, &GateCheck::status);
  };
  return output.Render(table) +
         fmt::format("\n{} passed, {} failed, {} unchecked\n",
                     count(Verdict::Outcome::kPassed),
                     count(Verdict::Outcome::kFailed),
                     count(Verdict::Outcome::kUnchecked)) +
         (report.superseded == 0
              ? ""
              : Plural(report.superseded, "value") +
                    " superseded by a restart; --all-points keeps all\n");
}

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
  return output.Write(
      output.IsJson() ? GateAsJson(report) : GateAsText(report, output),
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
