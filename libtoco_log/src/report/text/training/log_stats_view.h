// This folder has the text views of training logs and policies.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_TRAINING_LOG_STATS_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_TRAINING_LOG_STATS_VIEW_H_

#include <string>

#include "libtoco_log/src/report/text/view_style.h"
#include "libtoco_log/src/training/log/log_stats.h"

namespace toco_log {

std::string StatsAsJson(const LogStats& stats);
std::string StatsAsTables(const LogStats& stats, const ViewStyle& style);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_TRAINING_LOG_STATS_VIEW_H_
