#ifndef LIBTOCO_LOG_SRC_AUDIT_CHECKS_RULES_BY_PATH_H_
#define LIBTOCO_LOG_SRC_AUDIT_CHECKS_RULES_BY_PATH_H_

#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/audit/policy.h"
#include "libtoco_log/model/tflite_reader.h"
#include "libtoco_log/src/audit/checks/rule_settings.h"
#include "libtoco_log/src/audit/store/glob_set.h"
#include "libtoco_log/src/audit/store/path_globs.h"

namespace toco_log {

// A policy with its overrides applied.
struct ModelRules {
  Policy rules;
  // The rules, as DescribeRules gives them.
  std::vector<std::string> description;
  // How much of a model the rules read.
  TfliteDetail detail = TfliteDetail::kAll;
};

// Gives each model its rules, from any thread.
class RulesByPath {
 public:
  // `policy` must outlive this object.
  explicit RulesByPath(const Policy& policy);

  // Fails if the paths of an override match nothing on disk.
  absl::Status CheckOverridesExist() const;

  // Valid as long as this object is.
  absl::StatusOr<const ModelRules*> Find(const Location& model);

  // A sentence for each override that no model has matched. Call it at the end.
  std::vector<std::string> Warnings() const;

 private:
  const std::vector<PolicyOverride>& overrides_;
  GlobSet globs_;
  // The policy without its lists of paths, which each model's rules start from.
  Policy base_;
  std::mutex mutex_;
  // The rules that were worked out so far, by the indices of their overrides.
  std::map<std::vector<size_t>, ModelRules> known_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_CHECKS_RULES_BY_PATH_H_
