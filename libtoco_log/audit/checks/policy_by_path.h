#ifndef LIBTOCO_LOG_AUDIT_CHECKS_POLICY_BY_PATH_H_
#define LIBTOCO_LOG_AUDIT_CHECKS_POLICY_BY_PATH_H_

#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/audit/policy.h"
#include "libtoco_log/audit/store/glob_set.h"
#include "libtoco_log/audit/store/path_globs.h"

namespace toco_log {

// A policy with its overrides applied.
struct ModelPolicy {
  Policy rules;
  // From DescribePolicy.
  std::vector<std::string> description;
};

// Gives each model its rules, from any thread.
class PolicyByPath {
 public:
  // `policy` must outlive this object.
  explicit PolicyByPath(const Policy& policy);

  // Fails if the paths of an override match nothing on disk.
  absl::Status CheckOverridesExist() const;

  // Valid as long as this object is.
  absl::StatusOr<const ModelPolicy*> Find(const Location& model);

  // A sentence for each override that no model has matched. Call it at the end.
  std::vector<std::string> Warnings() const;

 private:
  const std::vector<PolicyOverride>& overrides_;
  GlobSet globs_;
  // The policy without its lists of paths, which each model's rules start from.
  Policy base_;
  std::mutex mutex_;
  // By the indices of the overrides that apply.
  std::map<std::vector<size_t>, ModelPolicy> known_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_AUDIT_CHECKS_POLICY_BY_PATH_H_
