#ifndef LIBTOCO_LOG_CAPTURE_LINE_HEADER_H_
#define LIBTOCO_LOG_CAPTURE_LINE_HEADER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "libtoco_log/capture/local_time.h"
#include "libtoco_log/capture/log_record.h"

namespace toco_log {

// The parsed header of a log line. The views point into the line.
struct LineHeader {
  Severity severity = Severity::kUnknown;
  // A form has one of these, or neither.
  std::optional<LocalTime> local_time;
  std::optional<int64_t> unix_micros;
  std::string_view file;
  std::optional<uint32_t> line;
  std::optional<uint64_t> thread;
  std::string_view logger;
  std::string_view message;
};

// The header that `line` starts with, in any form of docs/toco-capture.md.
std::optional<LineHeader> ParseLineHeader(std::string_view line);

// The same without a copy. If this fails, `header` is of no use.
bool ReadLineHeader(std::string_view line, LineHeader& header);

// Like ParseLineHeader, for a caller's own forms.
using HeaderParser = std::function<std::optional<LineHeader>(std::string_view)>;

// Where a header starts in the middle of `line`, as after a progress bar.
std::optional<size_t> FindInnerHeader(std::string_view line);

// What a launcher or a collector of logs has put before `line`, with its blank:
// "(pid=100) ", "[rank0]:", "web_1  | " or "#12 3.456 ". Empty if there is
// none.
std::string_view LauncherPrefix(std::string_view line);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CAPTURE_LINE_HEADER_H_
