// This folder reads, writes and checks MLGO training logs in every format.

#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_LOG_CHECK_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_LOG_CHECK_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/training/training_reader.h"

namespace toco_log {

struct CheckedLog {
  uint64_t contexts = 0;
  uint64_t steps = 0;
  uint64_t fault_count = 0;
  std::vector<LogFault> faults;  // The first few.
};

// Reads all of a log, and collects its faults.
absl::StatusOr<CheckedLog> CheckLog(const std::string& path,
                                    const TrainingReadOptions& options);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_LOG_CHECK_H_
