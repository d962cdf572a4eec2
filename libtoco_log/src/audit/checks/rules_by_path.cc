#include "libtoco_log/src/audit/checks/rules_by_path.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/audit/checks/rule_settings.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

// This lists the rules that need little, so that a new rule gets all.
TfliteDetail DetailNeededBy(const Policy& rules) {
  const Policy about_ops = {.max_runtime = rules.max_runtime,
                            .no_select_ops = rules.no_select_ops,
                            .no_custom_ops = rules.no_custom_ops,
                            .allow_op = rules.allow_op,
                            .has_allow_op = rules.has_allow_op,
                            .max_ops = rules.max_ops,
                            .no_unread_models = rules.no_unread_models,
                            .strict = rules.strict,
                            .baseline = rules.baseline};
  return rules == about_ops ? TfliteDetail::kOpsAndTypes : TfliteDetail::kAll;
}

}  // namespace

RulesByPath::RulesByPath(const Policy& policy)
    : overrides_(policy.overrides),
      globs_(GlobSet::OfPaths(policy.overrides)),
      base_(policy) {
  base_.exclude.clear();
  base_.overrides.clear();
  base_.waivers.clear();
}

absl::Status RulesByPath::CheckOverridesExist() const {
  const std::vector<size_t> missing = globs_.FindGroupsMissingOnDisk();
  if (missing.empty()) return absl::OkStatus();
  return InvalidError(
      "overrides[{}] matches nothing on disk: {}; its paths start from the "
      "policy's folder, so correct them, or pass the option 'no-strict'",
      missing.front(), Join(overrides_[missing.front()].paths, " or "));
}

absl::StatusOr<const ModelRules*> RulesByPath::Find(const Location& model) {
  std::vector<size_t> matching;
  if (!globs_.empty()) matching = globs_.Match(model).groups;
  const std::scoped_lock lock(mutex_);
  if (const auto found = known_.find(matching); found != known_.end())
    return &found->second;
  ModelRules own = {base_, {}};
  for (const size_t index : matching)
    TOCO_RETURN_IF_ERROR(ApplyOverride(overrides_[index], own.rules));
  own.description = DescribeRules(own.rules);
  own.detail = DetailNeededBy(own.rules);
  return &known_.emplace(std::move(matching), std::move(own)).first->second;
}

std::vector<std::string> RulesByPath::Warnings() const {
  std::set<size_t> used;
  for (const auto& [indices, rules] : known_)
    used.insert(indices.begin(), indices.end());
  std::vector<std::string> warnings;
  for (size_t index = 0; index < overrides_.size(); ++index) {
    if (!used.contains(index))
      warnings.push_back(
          fmt::format("overrides[{}] is unused: no model is in {}", index,
                      Join(overrides_[index].paths, " or ")));
  }
  return warnings;
}

}  // namespace toco_log
