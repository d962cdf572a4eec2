#ifndef LIBTOCO_LOG_SRC_REPORT_HTML_TREND_H_
#define LIBTOCO_LOG_SRC_REPORT_HTML_TREND_H_

#include <string>

#include "libtoco_log/src/conversion/stats/statistics.h"

namespace toco_log {

// An SVG element with a column for each group: its conversions, its rate of
// failure, and what the top ops block. Empty if no group has a value.
std::string DrawTrend(const ConversionStatistics& statistics);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_HTML_TREND_H_
