// Compares what two models ask of a runtime.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_DIFF_OP_CHANGES_H_
#define LIBTOCO_LOG_SRC_CONVERSION_DIFF_OP_CHANGES_H_

#include "libtoco_log/conversion/model_or_log.h"
#include "libtoco_log/src/conversion/diff/change_list.h"
#include "libtoco_log/src/conversion/log/logged_ops.h"

namespace toco_log {

// Ops that are added or removed, or have another count, kind or version.
void CompareOps(const Both<LoggedOps>& ops, ChangeList& changes);

// The release that each side needs. For two models, that includes the built-ins
// that they list and do not use.
void CompareRuntimes(const Both<const ModelOrLog*>& sides,
                     const Both<LoggedOps>& ops, ChangeList& changes);

// The types and shapes at each operator, where the ops themselves agree.
void CompareOperands(const Both<LoggedOps>& ops, ChangeList& changes);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_DIFF_OP_CHANGES_H_
