// This folder renders an audit as an HTML page.

#ifndef LIBTOCO_LOG_SRC_REPORT_HTML_AUDIT_AUDIT_REPORT_H_
#define LIBTOCO_LOG_SRC_REPORT_HTML_AUDIT_AUDIT_REPORT_H_

#include <span>
#include <string>

#include "libtoco_log/audit/audit_row.h"
#include "libtoco_log/src/report/text/audit/store_overview.h"

namespace toco_log {

// One HTML file: the verdict, the policy, totals by rule and the failing
// models, and then every model and the store as a whole.
std::string RenderAuditReport(std::span<const AuditRow> rows,
                              const StoreTotals& totals);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_HTML_AUDIT_AUDIT_REPORT_H_
