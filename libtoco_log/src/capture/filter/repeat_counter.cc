#include "libtoco_log/src/capture/filter/repeat_counter.h"

#include <fmt/format.h>

#include <algorithm>

#include "libtoco_log/src/base/unix_time.h"

namespace toco_log {

bool RepeatCounter::Absorbs(const LogRecord& record) {
  constexpr size_t kMaxBytes = size_t{2} << 20;
  if (record.message.empty() || record.ends_mid_line) return false;
  std::string key =
      fmt::format("{} {}:{} {}\n{}", SeverityName(record.severity), record.file,
                  record.line.value_or(0), record.logger, record.message);
  if (const auto found = seen_.find(key); found != seen_.end()) {
    if (!found->second) {
      found->second = repeated_.size();
      repeated_.emplace_back();
    }
    LogRecord& last = repeated_[*found->second];
    const uint64_t count = last.repeats + 1;
    last = record;
    last.repeats = count;
    return true;
  }
  if (bytes_ > kMaxBytes) {
    TellCounts();
    seen_.clear();
    bytes_ = 0;
  }
  bytes_ += key.size() + sizeof(LogRecord);
  seen_.emplace(std::move(key), std::nullopt);
  return false;
}

void RepeatCounter::Tick(int64_t now_micros) {
  if (repeated_.empty()) return;
  if (!due_micros_) due_micros_ = now_micros + (60 * kMicrosPerSecond);
  if (now_micros >= *due_micros_) TellCounts();
}

void RepeatCounter::TellCounts() {
  std::ranges::for_each(repeated_, std::ref(report_));
  repeated_.clear();
  for (auto& [key, index] : seen_) index.reset();
  due_micros_.reset();
}

}  // namespace toco_log
