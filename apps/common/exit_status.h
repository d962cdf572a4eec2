// The one place that chooses an exit status.

#ifndef APPS_COMMON_EXIT_STATUS_H_
#define APPS_COMMON_EXIT_STATUS_H_

#include <cstdint>

#include "libtoco_log/base/verdict.h"

namespace toco_log::cli {

// A command names only the status of success. It gets any other from the
// functions below, or by returning an error.
enum class ExitStatus : uint8_t { kOk = 0 };

// The status for bad usage, unreadable input, or a failed write.
inline constexpr int kErrorStatus = 2;

// 0 only if the gate passed; 2 if it could not read all that it needs; else 1.
inline ExitStatus ExitStatusOf(const Verdict& verdict) {
  if (verdict.passed()) return ExitStatus::kOk;
  const bool is_unread =
      verdict.decisive_reason()->kind == Verdict::Reason::Kind::kUnread;
  return static_cast<ExitStatus>(is_unread ? kErrorStatus : 1);
}

// For a command that runs another: the child's status as a shell gives it if
// the child failed, and otherwise the status of the command's own verdict.
inline ExitStatus ExitStatusAfterChild(int child_status,
                                       const Verdict& verdict = {}) {
  return child_status != 0 ? static_cast<ExitStatus>(child_status)
                           : ExitStatusOf(verdict);
}

}  // namespace toco_log::cli

#endif  // APPS_COMMON_EXIT_STATUS_H_
