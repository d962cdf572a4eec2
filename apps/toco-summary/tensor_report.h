#ifndef APPS_TOCO_SUMMARY_TENSOR_REPORT_H_
#define APPS_TOCO_SUMMARY_TENSOR_REPORT_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/toco-summary/logdir_flags.h"
#include "libtoco_log/io/sheet.h"
#include "libtoco_log/summary/weights.h"

namespace toco_log::cli {

// What `weights` and `log` write, and what they say about it.
class TensorReport {
 public:
  void Add(const Weight& tensor);

  // Writes the events, and then the report.
  absl::StatusOr<ExitStatus> Write(const LogdirFlags& logdir,
                                   const Output& output) const;

 private:
  std::vector<std::string> summaries_;
  Sheet skipped_ = {"Skipped", {{"Tensor"}, {"Reason"}}};
  Sheet non_finite_ = {"Not finite, and left out",
                       {{"Tensor"}, {"NaN", true}, {"Infinite", true}}};
  Sheet constant_ = {"Constant",
                     {{"Tensor"}, {"Value", true}, {"Count", true}}};
  uint64_t dequantized_ = 0;
  // The entries of the JSON arrays.
  std::map<std::string_view, std::vector<std::string>> json_;
};

}  // namespace toco_log::cli

#endif  // APPS_TOCO_SUMMARY_TENSOR_REPORT_H_
