#ifndef LIBTOCO_LOG_CAPTURE_RECORD_PARSER_H_
#define LIBTOCO_LOG_CAPTURE_RECORD_PARSER_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "libtoco_log/capture/log_record.h"

namespace toco_log {

struct ExtraForms;

// Turns what a process writes to standard error into records. It loses no text,
// and how the bytes are split makes no difference; only pauses do.
class RecordParser {
 public:
  using Clock = std::chrono::steady_clock;

  // The record is valid only during the call.
  explicit RecordParser(std::function<void(const LogRecord&)> emit);
  RecordParser(std::function<void(const LogRecord&)> emit, ExtraForms forms);
  RecordParser(const RecordParser&) = delete;
  RecordParser& operator=(const RecordParser&) = delete;
  ~RecordParser();

  // `arrival_micros` is the time of lines that have none of their own.
  void Feed(std::string_view bytes, int64_t arrival_micros);

  // For a live input: call it after each Feed, and again within the time that
  // it returns. It ends a record once no further line has come for 50 ms.
  std::optional<std::chrono::milliseconds> Tick(Clock::time_point now);

  // Ends the open record, as a header on the next line would.
  void EndRecord();

  // Ends the input. If `is_last` is false, another input follows it, so its
  // last line counts as ended.
  void Finish(bool is_last = true);

  // A progress bar or a prompt that has no line end yet, as of the last Tick.
  const std::string& unfinished() const;

 private:
  class Joiner;
  std::unique_ptr<Joiner> joiner_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CAPTURE_RECORD_PARSER_H_
