// This folder has the text views of histograms and training runs.
//
// The tags of runs, with their hyperparameters and the last text of each tag.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_RUNS_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_RUNS_VIEW_H_

#include <string>

#include "libtoco_log/src/report/text/view_style.h"
#include "libtoco_log/summary/event_reader.h"

namespace toco_log {

std::string OverviewAsText(const EventOverview& overview,
                           const ViewStyle& style);

std::string OverviewAsJson(const EventOverview& overview);

// CSV has only the list of tags.
std::string OverviewAsCsv(const EventOverview& overview);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_RUNS_VIEW_H_
