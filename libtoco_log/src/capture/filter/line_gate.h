#ifndef LIBTOCO_LOG_SRC_CAPTURE_FILTER_LINE_GATE_H_
#define LIBTOCO_LOG_SRC_CAPTURE_FILTER_LINE_GATE_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_router.h"

namespace re2 {
class RE2;
}  // namespace re2

namespace toco_log {

// Finds the lines that match CaptureConfig::fail_on_match.
class LineGate {
 public:
  static absl::StatusOr<LineGate> Create(
      const std::vector<std::string>& patterns);

  // Counts each line of `record` that matches, with its header or without.
  void Check(const LogRecord& record, CaptureCounts& counts) const;

 private:
  bool Matches(std::string_view line) const;

  std::vector<std::shared_ptr<const re2::RE2>> patterns_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_FILTER_LINE_GATE_H_
