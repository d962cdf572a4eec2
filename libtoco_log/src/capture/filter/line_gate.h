#ifndef LIBTOCO_LOG_SRC_CAPTURE_FILTER_LINE_GATE_H_
#define LIBTOCO_LOG_SRC_CAPTURE_FILTER_LINE_GATE_H_

#include <functional>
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

  bool Matches(std::string_view line) const;

 private:
  std::vector<std::shared_ptr<const re2::RE2>> patterns_;
};

// The test for ExtraForms::keeps_state, so that a match cannot be drawn over.
// It is empty if there are no patterns.
std::function<bool(std::string_view)> MatchTest(const CaptureConfig& config);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_FILTER_LINE_GATE_H_
