#ifndef LIBTOCO_LOG_SRC_CAPTURE_SINKS_OLD_LOGS_H_
#define LIBTOCO_LOG_SRC_CAPTURE_SINKS_OLD_LOGS_H_

#include <cstddef>
#include <future>
#include <set>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "libtoco_log/capture/capture_config.h"

namespace toco_log {

// The files that a log has rolled over into: PATH.2026-01-31,
// PATH.2026-01-31T23 or PATH.000000001, and perhaps .gz. By name they sort
// oldest first.
class OldLogs {
 public:
  OldLogs(std::string path, const Rotation& rotation)
      : path_(std::move(path)), rotation_(rotation) {}

  // Renames the log to the next name for `period`, which is empty for rotation
  // by size. Gzipping and pruning follow in the background; the next call gives
  // their error.
  absl::Status RollOver(const std::string& period);

  // Has the next RollOver read the folder again.
  void ExpireListing() { rollovers_until_listing_ = 0; }

  // Waits for the background work, and returns its first error.
  absl::Status Await();

 private:
  void List();
  std::string NextName(const std::string& period) const;
  absl::Status CompressAndPrune();

  std::string path_;
  Rotation rotation_;
  // The names of the old logs, less ".gz", and those still to be compressed.
  // The background work owns both while it runs.
  std::set<std::string> names_;
  std::set<std::string> plain_names_;
  size_t rollovers_until_listing_ = 0;
  std::future<absl::Status> background_work_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_SINKS_OLD_LOGS_H_
