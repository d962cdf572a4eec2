// Pictures in text, 80 columns wide or so.

#ifndef APPS_TOCO_SUMMARY_PLOT_H_
#define APPS_TOCO_SUMMARY_PLOT_H_

#include <span>
#include <string>

#include "libtoco_log/summary/event_reader.h"
#include "libtoco_log/summary/histogram.h"

namespace toco_log::cli {

// Bars for equal ranges, under a line of figures.
std::string PlotHistogram(const std::string& tag, const Histogram& histogram);

// For each run: scalars as a curve, or histograms as a row for each step.
std::string PlotSeries(const std::string& tag,
                       std::span<const SeriesPoint> points);

}  // namespace toco_log::cli

#endif  // APPS_TOCO_SUMMARY_PLOT_H_
