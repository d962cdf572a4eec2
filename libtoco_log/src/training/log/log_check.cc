#include "libtoco_log/src/training/log/log_check.h"

#include <cstddef>

#include "libtoco_log/base/status.h"

namespace toco_log {

absl::StatusOr<CheckedLog> CheckLog(const std::string& path,
                                    const TrainingReadOptions& options) {
  constexpr size_t kMaxFaultsShown = 1000;
  CheckedLog log;
  LogVisitor visitor;
  visitor.trajectory = [&](const Trajectory& trajectory) {
    ++log.contexts;
    log.steps += trajectory.steps();
    return absl::OkStatus();
  };
  visitor.fault = visitor.non_finite =
      visitor.misnumbered = [&](const LogFault& fault) {
        if (++log.fault_count <= kMaxFaultsShown) log.faults.push_back(fault);
        return absl::OkStatus();
      };
  TOCO_RETURN_IF_ERROR(ReadTrainingLog(path, options, visitor));
  return log;
}

}  // namespace toco_log
