#ifndef LIBTOCO_LOG_SRC_CAPTURE_FILTER_REPEAT_COUNTER_H_
#define LIBTOCO_LOG_SRC_CAPTURE_FILTER_REPEAT_COUNTER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "libtoco_log/capture/log_record.h"

namespace toco_log {

// Suppresses repeated records, and reports their counts instead: after a
// minute, when its memory is full, and at the end.
class RepeatCounter {
 public:
  // `report` gets the last repeat of a record, with `repeats` set.
  explicit RepeatCounter(std::function<void(const LogRecord&)> report)
      : report_(std::move(report)) {}

  // Whether `record` is a repeat, and so has been counted.
  bool Absorbs(const LogRecord& record);

  // Reports the counts if they are due.
  void Tick(int64_t now_micros);
  void TellCounts();

 private:
  std::function<void(const LogRecord&)> report_;
  // An index in `repeated_`, for each record since the memory was last cleared.
  std::unordered_map<std::string, std::optional<size_t>> seen_;
  std::vector<LogRecord> repeated_;
  size_t bytes_ = 0;
  std::optional<int64_t> due_micros_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_FILTER_REPEAT_COUNTER_H_
