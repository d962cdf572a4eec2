#include "libtoco_log/src/audit/checks/waivers.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/audit/checks/rule_settings.h"
#include "libtoco_log/src/base/clock.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/suggest.h"
#include "libtoco_log/src/model/ops/op_globs.h"

namespace toco_log {
namespace {

bool IsDate(std::string_view text) {
  const auto part = [&](size_t start, size_t size) {
    return ParseNumber<int>(text.substr(start, size)).value_or(0);
  };
  return MatchesDigits(text, "####-##-##") &&
         (std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2)).ok();
}

bool Covers(const Waiver& waiver, const Finding& finding) {
  // A rule that is waived as a whole need not be checked in full.
  if (finding.rule == kStrictRule && finding.detail == waiver.rule)
    return waiver.op.empty();
  return waiver.rule == finding.rule &&
         (waiver.op.empty() ||
          MatchOp({waiver.op}, finding.op, OpKind::kSelect));
}

}  // namespace

absl::Status CheckWaiver(const Waiver& waiver) {
  if (waiver.rule.empty() || waiver.reason.empty())
    return InvalidError("it needs a 'rule' and a 'reason'");
  std::vector<std::string> rules = {std::string(kUnreadableRule)};
  for (const RuleSetting& setting : RuleSettings()) {
    if (setting.name != "baseline") rules.emplace_back(setting.name);
  }
  if (std::ranges::count(rules, waiver.rule) == 0) {
    const std::string hint = Suggest(waiver.rule, rules);
    return InvalidError(
        "rule: no finding has the rule '{}'{}", waiver.rule,
        hint.empty() ? "; the rules are: " + Join(rules, ", ") : hint);
  }
  if (waiver.expires.empty() || IsDate(waiver.expires)) return absl::OkStatus();
  return InvalidError("expires: '{}' is not a date such as 2027-01-31",
                      waiver.expires);
}

absl::StatusOr<Waivers> Waivers::Create(const std::vector<Waiver>& waivers) {
  if (waivers.empty()) return Waivers(waivers, "");
  for (const Waiver& waiver : waivers)
    TOCO_RETURN_IF_ERROR(WithContext("a waiver", CheckWaiver(waiver)));
  // Not SOURCE_DATE_EPOCH: a reproducible build would keep a waiver for ever.
  const auto now = std::chrono::floor<std::chrono::microseconds>(
      std::chrono::system_clock::now());
  return Waivers(waivers, UtcDate(now.time_since_epoch().count()));
}

void Waivers::Apply(const Location& model, AuditRow& row) {
  if (row.findings.empty() || globs_.empty()) return;
  const std::vector<size_t> matching = globs_.Match(model).groups;
  for (Finding& finding : std::exchange(row.findings, {})) {
    std::string expiry;
    for (const size_t index : matching) {
      const Waiver& waiver = (*waivers_)[index];
      if (!Covers(waiver, finding)) continue;
      if (HasExpired(waiver)) {
        expiry = waiver.expires;
      } else {
        is_used_[index] = true;
        finding.waiver_reason = waiver.reason;
      }
    }
    const bool is_waived = !finding.waiver_reason.empty();
    if (!is_waived && !expiry.empty())
      finding.message += " Its waiver expired on " + expiry + ".";
    (is_waived ? row.waived_findings : row.findings)
        .push_back(std::move(finding));
  }
}

std::vector<std::string> Waivers::Warnings(bool with_unused) const {
  std::vector<std::string> warnings;
  for (size_t index = 0; index < waivers_->size(); ++index) {
    const Waiver& waiver = (*waivers_)[index];
    const std::string name = fmt::format("waivers[{}], for {} (\"{}\"),", index,
                                         waiver.rule, waiver.reason);
    if (HasExpired(waiver)) {
      warnings.push_back(name + " expired on " + waiver.expires);
    } else if (with_unused && !is_used_[index]) {
      warnings.push_back(name + " is unused: it matches no finding");
    }
  }
  return warnings;
}

}  // namespace toco_log
