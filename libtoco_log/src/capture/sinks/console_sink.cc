#include "libtoco_log/src/capture/sinks/console_sink.h"

#include <string_view>

#include "libtoco_log/base/status.h"
#include "libtoco_log/capture/capture_config.h"

namespace toco_log {

void ConsoleSink::Add(const LogRecord& record) {
  if (std::exchange(is_mid_line_, false) && record.repeats > 0)
    pending() += '\n';
  // A prompt stays where it is, since the user's answer follows it.
  if (!unfinished_.empty() && record.severity == Severity::kUnknown &&
      record.repeats == 0 && record.text.starts_with(unfinished_)) {
    (pending() += std::string_view(record.text).substr(unfinished_.size())) +=
        '\n';
    unfinished_.clear();
  } else {
    EraseUnfinished();
    Sink::Add(record);
  }
  is_mid_line_ =
      record.ends_mid_line && format() == RecordFormat::kText && !is_terminal_;
  if (is_mid_line_) pending().pop_back();
}

void ConsoleSink::ShowUnfinished(const std::string& line) {
  if (!is_terminal_ || format() != RecordFormat::kText || line.empty()) return;
  if (!line.starts_with(unfinished_)) EraseUnfinished();
  pending() += std::string_view(line).substr(unfinished_.size());
  unfinished_ = line;
}

void ConsoleSink::EraseUnfinished() {
  if (!unfinished_.empty()) pending() += "\r\x1b[K";
  unfinished_.clear();
}

absl::Status ConsoleSink::Flush() {
  TOCO_RETURN_IF_ERROR(file_.Write(pending()));
  pending().clear();
  return absl::OkStatus();
}

}  // namespace toco_log
