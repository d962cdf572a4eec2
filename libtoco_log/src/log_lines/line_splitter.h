#ifndef LIBTOCO_LOG_SRC_LOG_LINES_LINE_SPLITTER_H_
#define LIBTOCO_LOG_SRC_LOG_LINES_LINE_SPLITTER_H_

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "libtoco_log/src/log_lines/extra_forms.h"
#include "libtoco_log/src/unicode/transcoder.h"

namespace toco_log {

// A longer line, or a longer record, is split. It leaves room for a message of
// 1 MiB behind any header.
inline constexpr size_t kMaxRecordBytes =
    (size_t{1} << 20) + (size_t{64} << 10);

struct RawLine {
  // UTF-8, valid or not, with its terminal codes and without its end.
  std::string_view text;
  // The final state of a line that was redrawn, as a progress bar is.
  bool is_bar = false;
  // True if the line was too long, or the input ended inside it.
  bool lacks_end = false;
  // False if the text is known to have no terminal codes.
  bool may_have_codes = true;
};

// Cuts bytes into lines, however they are split. Of a line that is redrawn with
// "\r" or "\b" it keeps the last state, and any state that is a log line.
class LineSplitter {
 public:
  // `visit` may not keep the line's text.
  explicit LineSplitter(std::function<void(const RawLine&)> visit,
                        ExtraForms forms = {})
      : visit_(std::move(visit)), forms_(std::move(forms)) {}

  void Feed(std::string_view bytes) { Split(transcoder_.Decode(bytes)); }
  // Call it when the input pauses, to release bytes held as a possible BOM.
  void Flush() { Split(transcoder_.Flush()); }
  void Finish();

  // The line that has not ended yet, as a terminal would show it.
  std::string Unfinished() const;
  bool is_drawing() const {
    return is_drawn_over_ || open_.find('\b') != std::string::npos;
  }

 private:
  void Split(std::string_view text);
  void Append(std::string_view text);
  void HandleCarriageReturn();
  void EndLine(std::string_view text, bool lacks_end);
  bool StartsWithHeader(std::string_view plain) const;
  bool HoldsHeader(std::string_view text) const;

  std::function<void(const RawLine&)> visit_;
  ExtraForms forms_;
  Transcoder transcoder_;
  std::string open_;          // Since the last "\n" or "\r".
  std::string drawn_before_;  // The state of this line before that.
  bool has_kept_state_ = false;
  bool is_drawn_over_ = false;
  bool after_carriage_return_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_LOG_LINES_LINE_SPLITTER_H_
