#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_RECORDS_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_RECORDS_VIEW_H_

#include <string>

#include "libtoco_log/src/summary/events/record_salvage.h"

namespace toco_log {

std::string RecordsAsJson(const std::string& path, const RecordReport& file);
std::string RecordsAsText(const std::string& path, const RecordReport& file);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_RECORDS_VIEW_H_
