// The five files that TOCO's `conversion_summary_dir` had.

#ifndef LIBTOCO_LOG_REPORT_SUMMARY_FOLDER_H_
#define LIBTOCO_LOG_REPORT_SUMMARY_FOLDER_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/report/conversion_report.h"

namespace toco_log {

// The paths of those files in `folder`.
std::vector<std::string> SummaryPaths(const std::string& folder);

// The path of the report in `folder`.
std::string SummaryReportPath(const std::string& folder);

// Where a converter's raw output may be kept beside them. It is not sanitized.
std::string RawOutputPath(const std::string& folder);

// Whether `path` is a folder with either log in it.
bool IsSummaryFolder(const std::string& path);

// A folder without toco_log_after.pb counts as a failed conversion.
absl::StatusOr<Conversion> ReadSummaryFolder(const std::string& folder);

// Makes `folder`, and removes those files and the raw output, so that no stale
// one remains.
absl::Status ClearSummaryFolder(const std::string& folder);

// Writes all five, or three if `conversion` has no `before`.
absl::Status WriteSummaryFolder(const std::string& folder,
                                const Conversion& conversion,
                                const ReportOptions& options = {});

}  // namespace toco_log

#endif  // LIBTOCO_LOG_REPORT_SUMMARY_FOLDER_H_
