#ifndef LIBTOCO_LOG_CAPTURE_RECORD_PARSER_H_
#define LIBTOCO_LOG_CAPTURE_RECORD_PARSER_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "libtoco_log/capture/line_header.h"
#include "libtoco_log/capture/line_splitter.h"
#include "libtoco_log/capture/local_time.h"
#include "libtoco_log/capture/log_record.h"

namespace toco_log {

// Turns what a process writes to standard error into records. It loses no text,
// and how the bytes are split makes no difference; only pauses do.
class RecordParser {
 public:
  using Clock = std::chrono::steady_clock;

  // The record is valid only during the call. `own_forms` is tried before the
  // built-in forms.
  explicit RecordParser(std::function<void(const LogRecord&)> emit,
                        HeaderParser own_forms = {});
  RecordParser(const RecordParser&) = delete;
  RecordParser& operator=(const RecordParser&) = delete;
  ~RecordParser() = default;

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

  // Gives each line that starts with a brace to `read` first.
  void ReadJsonWith(std::optional<LogRecord> (*read)(std::string_view line)) {
    read_json_ = read;
  }

  // A progress bar or a prompt that has no line end yet, as of the last Tick.
  const std::string& unfinished() const { return unfinished_; }

 private:
  enum class State : uint8_t {
    kClosed,
    kSingleLine,  // A plain line, which takes no further ones.
    kOpen,
    kInTraceback,  // Like kOpen, but also takes the final exception line.
  };

  void AddLine(const RawLine& raw);
  void AddTextLine(const RawLine& raw);
  void AddStoredRecord(const LogRecord& stored);
  void AddOtherLine(std::string_view text, std::string_view plain, bool is_bar);
  void AddPart(std::string_view text, std::string_view plain);
  void AddHeaderlessPart(std::string_view text, std::string_view plain,
                         bool may_join);
  bool OpenAtHeader(std::string_view text, std::string_view prefix,
                    std::string_view body);
  void Open(std::string_view text, std::string_view prefix,
            const LineHeader& header);
  bool BelongsToMessage(std::string_view line, std::string_view body) const;
  void Join(std::string_view text, std::string_view message, bool belongs);
  void StartNextPiece(std::string_view text, std::string_view message,
                      bool belongs);

  std::function<void(const LogRecord&)> emit_;
  HeaderParser own_forms_;
  std::optional<LogRecord> (*read_json_)(std::string_view line) = nullptr;
  LineSplitter splitter_;
  LocalZone zone_;
  int64_t arrival_micros_ = 0;
  LineHeader header_;  // Reused, since making one takes as long as filling it.
  LogRecord record_;
  State state_ = State::kClosed;
  size_t line_count_ = 0;        // Of the open record.
  std::string launcher_prefix_;  // Of the open record's lines.
  bool is_mid_line_ = false;
  bool ends_last_line_ = false;
  // Whether the last record announced a traceback that Python has ignored.
  bool expects_ignored_traceback_ = false;
  std::string plain_;
  std::string unfinished_;

  // Whether bytes or a line came since the last Tick, and when each last did.
  bool got_bytes_ = false;
  bool got_line_ = false;
  std::optional<Clock::time_point> last_bytes_;
  Clock::time_point last_line_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CAPTURE_RECORD_PARSER_H_
