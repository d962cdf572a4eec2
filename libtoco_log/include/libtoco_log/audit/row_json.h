// Audit results as JSON Lines: the form that users store. See docs/formats.md.

#ifndef LIBTOCO_LOG_AUDIT_ROW_JSON_H_
#define LIBTOCO_LOG_AUDIT_ROW_JSON_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/audit/audit_row.h"

namespace toco_log {

// Appends one line.
void AppendRowJson(const AuditRow& row, std::string& json);

// Visits the rows of a stored result. Fields that are not known are ignored.
// `on_empty_shard` gets the line of a shard without rows.
absl::Status ReadRows(const std::string& path,
                      const std::function<void(AuditRow)>& visit,
                      const std::function<void(AuditRow)>& on_empty_shard = {});

// The rows of several results, in the order of a single run. It is an error if
// two of them differ about one model, if a shard is missing or cut, or if
// shards had different rules or files.
absl::StatusOr<std::vector<AuditRow>> MergeRows(
    const std::vector<std::string>& paths);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_AUDIT_ROW_JSON_H_
