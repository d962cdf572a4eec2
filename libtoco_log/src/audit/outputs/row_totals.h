// This folder stores, merges and exports the rows of an audit.
//
// What several outputs derive from an audit row.

#ifndef LIBTOCO_LOG_SRC_AUDIT_OUTPUTS_ROW_TOTALS_H_
#define LIBTOCO_LOG_SRC_AUDIT_OUTPUTS_ROW_TOTALS_H_

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/audit/audit_row.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/ops/op_globs.h"
#include "libtoco_log/src/model/ops/op_tables.h"

namespace toco_log {

// The number of operators for each op of this kind, over all versions.
inline std::map<std::string_view, int64_t> CountOpsOfKind(const AuditRow& row,
                                                          OpKind kind) {
  std::map<std::string_view, int64_t> counts;
  for (const OpUsage& use : row.ops) {
    if (use.kind == kind) counts[use.op] += use.count;
  }
  return counts;
}

inline MinRuntime MinRuntimeOf(const AuditRow& row) {
  MinRuntime runtime;
  for (const OpUsage& use : row.ops) {
    if (use.kind == OpKind::kBuiltIn) runtime.Add(use.op, use.version);
  }
  for (const OpUsage& use : row.unused_ops) runtime.Add(use.op, use.version);
  return runtime;
}

// A sentence on what was not checked and does not fail the audit, or "".
inline std::string DescribeUnchecked(const AuditRow& row) {
  if (!row.error.empty())
    return row.has_new_error() ? "" : "Known to be unreadable: " + row.error;
  return row.not_checked.empty()
             ? ""
             : "Not checked in full: " + Join(row.not_checked, ", ") + ".";
}

// False for an error, and for a format that we do not read.
inline bool WasRead(const AuditRow& row) {
  return row.error.empty() &&
         (row.format == ModelFormatName(ModelFormat::kTflite) ||
          IsGraphFormat(row.format));
}

// Whether the model has an op that matches one of `globs`, or was not read. It
// is true if there are no globs. A finding may name an op that no signature
// reaches, or a Keras layer.
inline bool MayUseOp(const AuditRow& row,
                     const std::vector<std::string>& globs) {
  return globs.empty() || !WasRead(row) ||
         std::ranges::any_of(
             row.ops,
             [&](const OpUsage& use) {
               return MatchOp(globs, use.op, use.kind).has_value();
             }) ||
         std::ranges::any_of(row.findings, [&](const Finding& finding) {
           return finding.rule == "deny-unsafe" &&
                  MatchOp(globs, finding.op, OpKind::kSelect);
         });
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_OUTPUTS_ROW_TOTALS_H_
