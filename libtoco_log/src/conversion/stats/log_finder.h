#ifndef LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FINDER_H_
#define LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FINDER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "libtoco_log/src/conversion/stats/log_bounds.h"
#include "libtoco_log/src/unicode/text_decoder.h"
#include "proto/conversion_log.pb.h"

namespace toco_log {

struct FoundLogVisitor {
  // The log may lack its lists and `built_in_ops`.
  std::function<void(const TocoConversionLog&)> log;
  // Gets the reason why a log could not be read.
  std::function<void(const absl::Status&)> unread;
};

// Finds the logs in a text: as JSON anywhere, and in text format at the start
// of a line. The text may be in any encoding that TextDecoder reads. Memory
// grows only with the largest log.
class LogFinder {
 public:
  // `visitor` must outlive this object.
  explicit LogFinder(const FoundLogVisitor& visitor) : visitor_(visitor) {}

  // How the input is split makes no difference. Fails for a log past the limit.
  absl::Status Feed(std::string_view bytes);

  void Finish() &&;

 private:
  void Scan();

  // Each returns how many bytes of `text` it has dealt with, or nothing if it
  // needs more input.
  std::optional<size_t> ReadNext(std::string_view text, size_t skip_limit);
  std::optional<size_t> ReadJson(std::string_view text, LogStart start);
  std::optional<size_t> ReadText(std::string_view text);
  size_t SkipOtherText(std::string_view text, size_t limit);

  void ReportUnread(const absl::Status& cause) const;

  const FoundLogVisitor& visitor_;
  TextDecoder decoder_;
  std::string pending_;
  // The size at which `pending_` is worth scanning again.
  size_t next_scan_size_ = 0;
  bool has_ended_ = false;
  uint64_t line_ = 1;
  bool is_at_line_start_ = true;
  // Whether the rest of a log that was reported may still follow.
  bool is_in_unread_log_ = false;
  TocoConversionLog log_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FINDER_H_
