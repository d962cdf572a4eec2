#ifndef LIBTOCO_LOG_SRC_AUDIT_CHECKS_DEVICE_RULES_H_
#define LIBTOCO_LOG_SRC_AUDIT_CHECKS_DEVICE_RULES_H_

#include "absl/status/status.h"
#include "libtoco_log/audit/audit_row.h"
#include "libtoco_log/audit/policy.h"
#include "libtoco_log/model/load_model.h"

namespace toco_log {

// Applies the rules `target`, `max-arena` and `max-macs`. `row` has its ops.
absl::Status ApplyDeviceRules(const Policy& policy, const LoadedModel& loaded,
                              AuditRow& row);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_CHECKS_DEVICE_RULES_H_
