#ifndef LIBTOCO_LOG_SRC_CAPTURE_FILTER_RECORD_FILTER_H_
#define LIBTOCO_LOG_SRC_CAPTURE_FILTER_RECORD_FILTER_H_

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"

namespace re2 {
class RE2;
}  // namespace re2

namespace toco_log {

// The filters of a config that apply to all sinks.
class RecordFilter {
 public:
  // Fails for a pattern that is not a regular expression.
  static absl::StatusOr<RecordFilter> Create(const CaptureConfig& config);

  // Whether a --drop pattern is found in its message or its lines.
  bool Drops(const LogRecord& record) const;

  // The level that the last matching glob gives it.
  std::optional<Level> LevelFor(const LogRecord& record) const;

 private:
  std::vector<std::shared_ptr<const re2::RE2>> patterns_;
  std::vector<std::pair<std::string, Level>> level_by_glob_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_FILTER_RECORD_FILTER_H_
