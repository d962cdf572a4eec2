#include "libtoco_log/src/summary/runs/gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <variant>

#include "absl/status/status.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/suggest.h"

namespace toco_log {
namespace {

constexpr const char* kFiniteRule = "finite";

using Outcome = Verdict::Outcome;

// `points` without those that a restart has superseded: it went back to their
// step, or to an earlier one.
std::vector<Point> SurvivingPoints(const std::vector<Point>& points,
                                   const std::vector<size_t>& restarts) {
  std::vector<Point> kept;
  // The least step of any later attempt, and of those and the current one.
  int64_t later_start = INT64_MAX;
  int64_t least_step = INT64_MAX;
  auto restart = restarts.rbegin();
  for (size_t index = points.size(); index-- > 0;) {
    const Point& point = points[index];
    for (; restart != restarts.rend() && point.file < *restart; ++restart)
      later_start = least_step;
    least_step = std::min(least_step, point.step);
    if (point.step < later_start || kept.empty()) kept.push_back(point);
  }
  std::ranges::reverse(kept);
  return kept;
}

// A search of hyperparameters writes them into the folder above its runs.
bool HasOnlyHParams(const RunData& run) {
  return run.problems.empty() && !run.tags.empty() &&
         std::ranges::all_of(run.tags, [](const auto& entry) {
           return entry.second.kind == "hparams";
         });
}

// Adds the checks of one run to a report.
class RunJudge {
 public:
  RunJudge(const RunSet& set, const RunData& run, GateReport& report)
      : set_(set), run_(run), report_(report) {
    report.problems.insert(report.problems.end(), run.problems.begin(),
                           run.problems.end());
  }

  void Check(Requirement requirement) {
    GateCheck check = {.run = run_.name, .rule = requirement.text};
    const absl::StatusOr<const TagData*> tag = FindScalars(requirement);
    check.tag = requirement.tag;
    if (tag.ok() && IsStale(**tag)) {
      check.reason = StaleReason("the tag has no value");
    } else if (tag.ok()) {
      const std::vector<Point> points =
          SurvivingPoints((*tag)->points, run_.restarts);
      const Point& point = PickPoint(requirement.aggregate, points);
      check.evidence = {point.step, std::get<Scalar>(point.value)};
      check.status =
          requirement.IsMetBy(point) ? Outcome::kPassed : Outcome::kFailed;
    } else {
      check.reason = MessageOf(tag.status());
    }
    Add(std::move(check));
  }

  void CheckFinite() {
    bool has_scalars = false;
    bool has_new_scalars = false;
    bool has_findings = false;
    for (const auto& [name, tag] : run_.tags) {
      if (tag.points.empty() && tag.problems.empty()) continue;
      has_scalars = true;
      has_new_scalars |= !IsStale(tag);
      GateCheck check = {.run = run_.name, .rule = kFiniteRule, .tag = name};
      const auto point = std::ranges::find_if(tag.points, [](const Point& one) {
        return !std::isfinite(std::get<Scalar>(one.value).value);
      });
      if (const absl::Status status = Use(name, tag); !status.ok()) {
        check.reason = MessageOf(status);
      } else if (point != tag.points.end()) {
        check.status = Outcome::kFailed;
        check.evidence = {point->step, std::get<Scalar>(point->value)};
      } else {
        continue;
      }
      has_findings = true;
      Add(std::move(check));
    }
    if (has_findings) return;
    GateCheck check = {.run = run_.name, .rule = kFiniteRule};
    if (!has_scalars) {
      check.reason = "it has no scalars" + RunRemedy();
    } else if (!has_new_scalars) {
      check.reason = StaleReason("it has no scalar");
    } else {
      check.status = Outcome::kPassed;
    }
    Add(std::move(check));
  }

 private:
  bool IsStale(const TagData& tag) const {
    return !run_.restarts.empty() && !tag.points.empty() &&
           tag.points.back().file < run_.restarts.back();
  }

  static std::string StaleReason(std::string_view what) {
    return fmt::format(
        "{} since the run was started again; to judge the earlier values, pass "
        "the option 'all-points'",
        what);
  }

  // Finds the tag's scalars, and settles which reading of the requirement
  // applies.
  absl::StatusOr<const TagData*> FindScalars(Requirement& requirement) {
    // All runs count, so that a requirement means the same in each of them.
    if (requirement.whole_tag && AnyRunHas(*requirement.whole_tag)) {
      if (AnyRunHas(requirement.tag)) {
        return InvalidError(
            "both '{}' and '{}' are tags; put the one that is meant in quotes",
            *requirement.whole_tag, requirement.tag);
      }
      requirement.tag = *requirement.whole_tag;
      requirement.aggregate = Aggregate::kLast;
    }
    const auto found = run_.tags.find(requirement.tag);
    if (found == run_.tags.end()) {
      return InvalidError("no value has the tag '{}'{}", requirement.tag,
                          MissingTagRemedy(requirement.tag));
    }
    TOCO_RETURN_IF_ERROR(Use(found->first, found->second));
    return &found->second;
  }

  // Counts the tag in the report. Fails unless all its values are scalars.
  absl::Status Use(const std::string& name, const TagData& tag) {
    if (used_tags_.insert(name).second) {
      if (!run_.restarts.empty())
        report_.superseded += tag.points.size() -
                              SurvivingPoints(tag.points, run_.restarts).size();
      report_.problems.insert(report_.problems.end(), tag.problems.begin(),
                              tag.problems.end());
    }
    if (!tag.problems.empty())
      return InvalidError("the tag '{}' has values that are no scalars", name);
    if (!tag.points.empty()) return absl::OkStatus();
    return InvalidError("the tag '{}' is of the kind {}, not a scalar", name,
                        tag.kind);
  }

  bool AnyRunHas(const std::string& tag) const {
    return std::ranges::any_of(
        set_.runs, [&](const RunData& run) { return run.tags.contains(tag); });
  }

  std::string RunRemedy() const {
    return set_.runs.size() > 1 ? "; choose runs with the option 'run'" : "";
  }

  std::string MissingTagRemedy(const std::string& tag) const {
    if (AnyRunHas(tag)) return RunRemedy();
    // Keras logs `loss` as `epoch_loss`, and others as `train/loss`.
    std::string longer;
    for (const auto& [name, data] : run_.tags) {
      if ((name.ends_with('_' + tag) || name.ends_with('/' + tag)) &&
          (longer.empty() || name == "epoch_" + tag))
        longer = name;
    }
    if (!longer.empty()) return " (did you mean '" + longer + "'?)";
    std::string suggestion = Suggest(tag, run_.TagNames());
    if (!suggestion.empty()) return suggestion;
    if (Contains(tag, '<') || Contains(tag, '>'))
      return "; a requirement has one comparison";
    return tag.ends_with(')') ? "; the functions are min, max, last and step"
                              : "";
  }

  void Add(GateCheck check) {
    if (check.status == Outcome::kPassed && !run_.problems.empty())
      check.status = Outcome::kUnchecked;
    // A value that was not read may be the one that decides.
    if (check.status == Outcome::kUnchecked && check.reason.empty())
      check.reason = "not all of its events could be read";
    if (check.status == Outcome::kFailed)
      report_.verdict.Fail(
          fmt::format("run '{}' fails '{}'", check.run, check.rule));
    if (check.status == Outcome::kUnchecked)
      report_.verdict.MarkUnread(fmt::format("run '{}': cannot check '{}': {}",
                                             check.run, check.rule,
                                             check.reason));
    report_.checks.push_back(std::move(check));
  }

  const RunSet& set_;
  const RunData& run_;
  GateReport& report_;
  std::set<std::string> used_tags_;
};

}  // namespace

absl::StatusOr<GateReport> RunGate(RunQuery query, const GateRules& rules) {
  if (rules.requirements.empty() && !rules.finite) {
    return InvalidError(
        "nothing to check; give the option 'require' or the option 'finite'");
  }
  const auto wants_values = [&](const std::string& tag, std::string_view kind) {
    if (rules.finite && kind == "scalar") return true;
    return TypeOfKind(kind) == ValueType::kScalar &&
           std::ranges::any_of(rules.requirements, [&](const Requirement& one) {
             return one.tag == tag || one.whole_tag == tag;
           });
  };
  query.allow_growing_files = false;
  // A repeated step must not hide a value, so every point is read.
  const bool ignores_restarts = std::exchange(query.all_points, true);
  TOCO_ASSIGN_OR_RETURN(RunSet set, ReadRuns(query, wants_values));
  std::erase_if(set.runs, HasOnlyHParams);
  for (RunData& run : set.runs) {
    if (ignores_restarts) run.restarts.clear();
  }
  if (set.runs.empty()) return InvalidError("there is no run to check");
  GateReport report;
  for (const RunData& run : set.runs) {
    RunJudge judge(set, run, report);
    for (const Requirement& requirement : rules.requirements)
      judge.Check(requirement);
    if (rules.finite) judge.CheckFinite();
  }
  return report;
}

}  // namespace toco_log
