// Text plots, about 80 columns wide.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_PLOT_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_PLOT_H_

#include <string>

#include "libtoco_log/summary/event_reader.h"
#include "libtoco_log/summary/histogram.h"

namespace toco_log {

// A line of statistics, then a bar for each equal-width bin.
std::string PlotHistogram(const std::string& tag, const Histogram& histogram);

// Scalars as a curve for each run, on the same axes. Histograms as a plot for
// each run, with a row for each step.
std::string PlotSeries(const Series& series);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_PLOT_H_
