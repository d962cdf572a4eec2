// Audit results for other programs: spreadsheets, code scanning and test views.

#ifndef LIBTOCO_LOG_AUDIT_CI_FORMATS_H_
#define LIBTOCO_LOG_AUDIT_CI_FORMATS_H_

#include <span>
#include <string>

#include "libtoco_log/audit/audit_row.h"

namespace toco_log {

std::string CsvHeader();
void AppendRowCsv(const AuditRow& row, std::string& csv);

// SARIF 2.1.0, with a result for each finding and each unreadable model, within
// the limits of GitHub's code scanning.
std::string RenderSarif(std::span<const AuditRow> rows);

// JUnit XML, with a test case for each model.
std::string RenderJunit(std::span<const AuditRow> rows);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_AUDIT_CI_FORMATS_H_
