// The statistics of many conversions, for people and for programs.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_STATISTICS_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_STATISTICS_VIEW_H_

#include <cstdint>
#include <string>
#include <vector>

#include "libtoco_log/src/conversion/stats/statistics.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/report/text/view_style.h"

namespace toco_log {

// "12.5%". Only none is "0%", and only all is "100%".
std::string FormatShare(uint64_t part, uint64_t whole);

// The value of `group`, or "(no branch)".
std::string GroupName(const ConversionStatistics& statistics,
                      const ConversionGroup& group);

// "40 conversions, 5 failed (12.5%)".
std::string DescribeOutcome(const ConversionCounts& counts);

// The sentences that follow it: what would help most, how many failures name no
// op, and how much is missing from the counts. May be empty.
std::string DescribeFindings(const ConversionStatistics& statistics);

// The blocking ops, the causes, the select and custom ops, and the groups.
std::vector<Table> StatisticsTables(const ConversionStatistics& statistics);

// The sentences, and then the tables.
std::string StatisticsAsText(const ConversionStatistics& statistics,
                             const ViewStyle& style);

// The statistics as one line of JSON. See docs/stats.md.
std::string StatisticsAsJson(const ConversionStatistics& statistics);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_STATISTICS_VIEW_H_
