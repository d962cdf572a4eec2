// A DeviceCheck in words, tables and JSON.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_CHECK_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_CHECK_VIEW_H_

#include <string>
#include <vector>

#include "libtoco_log/device/device_check.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/report/text/view_style.h"

namespace toco_log {

// One sentence, such as "TFLite Micro runs this model."
std::string DescribeVerdict(const DeviceCheck& check);

// The ops that were not checked, and the arena or the partition, as far as
// `check` has them.
std::vector<Table> DetailTables(const DeviceCheck& check);

// What the answer assumes and leaves out, a sentence each.
std::vector<std::string> DescribeLimits(const DeviceCheck& check);

// The verdict, the problems, the details and the limits.
std::string RenderCheck(const DeviceCheck& check, const ViewStyle& style);

// The check as one line of JSON.
std::string CheckAsJson(const DeviceCheck& check);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_CHECK_VIEW_H_
