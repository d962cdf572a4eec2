// The values of tags as CSV, JSON or text.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_SERIES_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_SERIES_VIEW_H_

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/report/text/view_style.h"
#include "libtoco_log/src/summary/runs/run.h"
#include "libtoco_log/summary/event_reader.h"

namespace toco_log {

// The points of one run in a Series.
struct RunSeries {
  std::string run;
  std::span<const SeriesPoint> points;  // Not empty.
};

std::vector<RunSeries> SplitByRun(const Series& series);

// A line that says how many values were superseded, or "" if none were.
std::string SupersededNote(uint64_t count, const ViewStyle& style);

// "loss in train", or just the tag for the run ".". Safe for a terminal.
std::string SeriesTitle(const Series& series, const RunSeries& run);

std::string HParamAsText(const HParam& value);
OrderedJson HParamAsJson(const HParam& value);

// A row for each scalar, bucket, text or hyperparameter, with a column for the
// tag unless `is_one_tag`. Fails if the tags differ in type.
absl::StatusOr<std::string> SeriesAsCsv(std::span<const Series> all,
                                        bool is_one_tag);

// An object for each tag in an array, or with `is_one_tag` just that object.
std::string SelectionAsJson(const SeriesSet& selection, bool is_one_tag);

// A plot of each tag with numbers, and the values of each other tag. With
// `as_table`, the last, least and greatest scalar of each tag and run instead.
std::string SelectionAsText(const SeriesSet& selection, bool as_table,
                            const ViewStyle& style);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_SERIES_VIEW_H_
