// This folder runs a converter, and judges what it leaves.
//
// The names of the files in TOCO's `conversion_summary_dir`, and in `wrap`'s.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_WRAP_FOLDER_FILES_H_
#define LIBTOCO_LOG_SRC_CONVERSION_WRAP_FOLDER_FILES_H_

namespace toco_log {

inline constexpr const char* kBeforeLogFile = "toco_log_before.pb";
inline constexpr const char* kAfterLogFile = "toco_log_after.pb";
inline constexpr const char* kBeforeGraphFile = "toco_tf_graph.dot";
inline constexpr const char* kAfterGraphFile = "toco_tflite_graph.dot";
inline constexpr const char* kReportFile = "toco_conversion_summary.html";
inline constexpr const char* kRawOutputFile = "toco_raw_output.txt";

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_WRAP_FOLDER_FILES_H_
