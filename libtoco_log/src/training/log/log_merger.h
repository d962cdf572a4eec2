

#ifndef LIBTOCO_LOG_SRC_TRAINING_LOG_LOG_MERGER_H_
#define LIBTOCO_LOG_SRC_TRAINING_LOG_LOG_MERGER_H_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/training/training_writer.h"

namespace toco_log {

// Writes the contexts of several logs into one.
class LogMerger {
 public:
  // Takes only the contexts in `wanted`, or all if that is empty. `writer` must
  // outlive this object.
  LogMerger(const std::vector<std::string>& wanted, TrainingWriter& writer)
      : wanted_(wanted.begin(), wanted.end()),
        unseen_(wanted_),
        writer_(writer) {}

  // Contexts of different logs stay apart: if an earlier log has the same name,
  // this one gets '#' and `path` appended. `log` numbers the logs.
  absl::Status Add(size_t log, const std::string& path, Trajectory trajectory);

  // Fails if no log had one of the wanted contexts.
  absl::Status Finish() const;

  bool has_renamed() const { return has_renamed_; }

 private:
  std::set<std::string> wanted_;
  std::set<std::string> unseen_;
  TrainingWriter& writer_;
  std::map<std::string, size_t> log_by_context_;
  bool has_renamed_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_LOG_LOG_MERGER_H_
