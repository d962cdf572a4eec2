#ifndef LIBTOCO_LOG_SRC_CAPTURE_INPUT_JSON_RECORD_READER_H_
#define LIBTOCO_LOG_SRC_CAPTURE_INPUT_JSON_RECORD_READER_H_

#include <optional>
#include <string_view>

#include "libtoco_log/capture/log_record.h"

namespace toco_log {

// The record that AppendJsonRecord wrote as `line`, with a `text` that reads
// back at the same severity. A line that is cut short keeps its severity, and
// has the rest as its message. Nothing for any other JSON.
std::optional<LogRecord> ReadJsonRecord(std::string_view line);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_INPUT_JSON_RECORD_READER_H_
