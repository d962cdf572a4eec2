#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_WEIGHTS_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_WEIGHTS_VIEW_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/report/text/view_style.h"
#include "libtoco_log/summary/weights.h"

namespace toco_log {

// The histograms that `weights` and `log` write, and the report that they
// print.
class WeightsView {
 public:
  explicit WeightsView(ViewStyle style) : style_(style) {}

  void Add(const Weight& tensor);

  bool has_histograms() const { return !summaries_.empty(); }
  bool has_skipped() const { return !skipped_.rows.empty(); }

  // The histograms in wire format, for WriteEvents.
  const std::vector<std::string>& summaries() const { return summaries_; }

  std::string AsJson() const { return JsonLine(json_); }
  std::string AsText() const;

 private:
  ViewStyle style_;
  std::vector<std::string> summaries_;
  Table skipped_ = {"Skipped", {{"Tensor"}, {"Reason"}}};
  Table non_finite_ = {"Not finite, and left out",
                       {{"Tensor"}, {"NaN", true}, {"Infinite", true}}};
  Table constant_ = {"Constant",
                     {{"Tensor"}, {"Value", true}, {"Count", true}}};
  uint64_t dequantized_ = 0;
  OrderedJson json_ = {{"histograms", OrderedJson::array()},
                       {"skipped", OrderedJson::array()},
                       {"non_finite", OrderedJson::array()},
                       {"constant", OrderedJson::array()}};
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_SUMMARY_WEIGHTS_VIEW_H_
