#ifndef LIBTOCO_LOG_SRC_LOG_LINES_EXTRA_FORMS_H_
#define LIBTOCO_LOG_SRC_LOG_LINES_EXTRA_FORMS_H_

#include <functional>
#include <optional>
#include <string_view>

#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/src/log_lines/line_header.h"

namespace toco_log {

// What a RecordParser reads besides the built-in forms. Each may be empty.
struct ExtraForms {
  // Tried before the built-in forms.
  HeaderParser headers = {};
  // Tried on each line that starts with a brace.
  std::optional<LogRecord> (*read_json)(std::string_view line) = nullptr;
  // The first state of a redrawn line that passes this test is kept.
  std::function<bool(std::string_view)> keeps_state = {};
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_LOG_LINES_EXTRA_FORMS_H_
