#ifndef LIBTOCO_LOG_SRC_CAPTURE_C_API_RECORD_QUEUE_H_
#define LIBTOCO_LOG_SRC_CAPTURE_C_API_RECORD_QUEUE_H_

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "libtoco_log/capture/log_record.h"

namespace toco_log {

// Passes records from the thread that reads descriptor 2 to the consumer.
class RecordQueue {
 public:
  using Clock = std::chrono::steady_clock;

  void Push(const LogRecord& record);
  // Marks the end of the records.
  void End();

  // Null after the timeout, or if has_ended(). Valid until the next call.
  const LogRecord* Pull(std::optional<std::chrono::milliseconds> timeout);
  bool has_ended() const;

  bool is_full() const;
  // If the queue is full and the consumer has stalled, removes the oldest
  // records to make room, and returns their text.
  std::string TakeOverflow();
  // Removes all records, and returns their text. `with_last_pulled` prepends
  // the records pulled last, which the consumer may not have written yet.
  std::string TakeAll(bool with_last_pulled);

 private:
  std::string TakeText(size_t bytes_to_keep);

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<LogRecord> waiting_;
  size_t bytes_ = 0;
  bool is_ended_ = false;
  Clock::time_point last_pull_ = Clock::now();
  LogRecord pulled_;
  // The text of the last record that was pulled, or of all since a fatal one.
  std::string last_pulled_text_;
  bool has_fatal_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_C_API_RECORD_QUEUE_H_
