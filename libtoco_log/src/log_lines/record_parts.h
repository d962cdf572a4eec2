// Takes a record apart, so that a filter can hide it and not the lines that
// merely followed it.

#ifndef LIBTOCO_LOG_SRC_LOG_LINES_RECORD_PARTS_H_
#define LIBTOCO_LOG_SRC_LOG_LINES_RECORD_PARTS_H_

#include <cstddef>
#include <string_view>
#include <vector>

#include "libtoco_log/capture/log_record.h"

namespace toco_log {

// The first `count` lines of `text`, without a last line end.
std::string_view FirstLines(std::string_view text, size_t count);

// The lines of `record` after the first `skipped`, as UNKNOWN records: one for
// each line, together with the indented lines after it.
std::vector<LogRecord> SplitOffLines(const LogRecord& record, size_t skipped);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_LOG_LINES_RECORD_PARTS_H_
