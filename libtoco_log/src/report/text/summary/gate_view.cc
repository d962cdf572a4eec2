#include "libtoco_log/src/report/text/summary/gate_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/text/json.h"

namespace toco_log {

std::string GateAsJson(const GateReport& report, const ViewStyle& style) {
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
         {"reason", style.name_options(check.reason)}});
  }
  return JsonLine({{"status", OutcomeName(report.verdict.outcome())},
                   {"checks", std::move(checks)},
                   {"superseded", report.superseded},
                   {"problems", report.problems}});
}

std::string GateAsText(const GateReport& report, const ViewStyle& style) {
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
  return style.Render(table) +
         fmt::format("\n{} passed, {} failed, {} unchecked\n",
                     count(Verdict::Outcome::kPassed),
                     count(Verdict::Outcome::kFailed),
                     count(Verdict::Outcome::kUnchecked)) +
         (report.superseded == 0
              ? ""
              : Plural(report.superseded, "value") +
                    style.name_options(" superseded by a restart; the option "
                                       "'all-points' keeps all\n"));
}

}  // namespace toco_log
