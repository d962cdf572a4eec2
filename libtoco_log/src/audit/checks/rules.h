// This folder reads a policy, and judges a model by its rules, baseline and
// waivers.

#ifndef LIBTOCO_LOG_SRC_AUDIT_CHECKS_RULES_H_
#define LIBTOCO_LOG_SRC_AUDIT_CHECKS_RULES_H_

#include "absl/status/status.h"
#include "libtoco_log/audit/audit_row.h"
#include "libtoco_log/audit/policy.h"
#include "libtoco_log/model/load_model.h"

namespace toco_log {

// Describes `loaded` in `row`, and applies the rules of `policy` to it. The
// row's path and hash, and the policy's overrides, waivers and baseline, are
// left to the caller. Findings that `row` has already are kept.
absl::Status AuditModel(const Policy& policy, const LoadedModel& loaded,
                        AuditRow& row);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_CHECKS_RULES_H_
