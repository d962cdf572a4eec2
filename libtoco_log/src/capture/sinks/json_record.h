#ifndef LIBTOCO_LOG_SRC_CAPTURE_SINKS_JSON_RECORD_H_
#define LIBTOCO_LOG_SRC_CAPTURE_SINKS_JSON_RECORD_H_

#include <string>

#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/src/log_lines/local_time.h"

namespace toco_log {

// Appends `record` as one JSON object, without a line end.
void AppendJsonRecord(const LogRecord& record, LocalZone& zone,
                      std::string& output);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_SINKS_JSON_RECORD_H_
