#ifndef LIBTOCO_LOG_SRC_REPORT_HTML_STATISTICS_REPORT_H_
#define LIBTOCO_LOG_SRC_REPORT_HTML_STATISTICS_REPORT_H_

#include <string>

#include "libtoco_log/src/conversion/stats/statistics.h"

namespace toco_log {

// One HTML file: the outcome, the trend over the groups, and the tables.
std::string RenderStatisticsReport(const ConversionStatistics& statistics);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_HTML_STATISTICS_REPORT_H_
