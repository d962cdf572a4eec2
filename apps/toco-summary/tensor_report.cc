#include "apps/toco-summary/tensor_report.h"

#include <fmt/format.h>

#include <array>

#include "apps/common/table.h"
#include "apps/common/terminal.h"
#include "libtoco_log/io/json_text.h"
#include "libtoco_log/io/number_text.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/utf8.h"
#include "libtoco_log/summary/histogram.h"
#include "libtoco_log/tensor/element_type.h"

namespace toco_log::cli {

void TensorReport::Add(const Weight& tensor) {
  const auto add_json = [&](std::string_view list, const std::string& fields) {
    json_[list].push_back(
        fmt::format(R"({{"tag":{},{}}})", JsonString(tensor.tag), fields));
  };
  if (!tensor.histogram.ok()) {
    const std::string reason(MessageOf(tensor.histogram.status()));
    skipped_.rows.push_back({tensor.tag, reason});
    add_json("skipped", R"("reason":)" + JsonString(reason));
    return;
  }
  const Histogram& histogram = *tensor.histogram;
  const uint64_t count = histogram.count();
  summaries_.push_back(histogram.EncodeSummary(ToValidUtf8(tensor.tag)));
  dequantized_ += tensor.is_dequantized ? 1 : 0;
  add_json("histograms",
           fmt::format(
               R"("type":"{}","dequantized":{},"count":{},"min":{},"max":{})",
               ElementTypeName(tensor.type), tensor.is_dequantized, count,
               count == 0 ? "null" : JsonNumber(histogram.min()),
               count == 0 ? "null" : JsonNumber(histogram.max())));
  if (const NonFinite& left_out = tensor.left_out; left_out.count() > 0) {
    non_finite_.rows.push_back({tensor.tag, FormatCount(left_out.nans),
                                FormatCount(left_out.infinities)});
    add_json("non_finite", fmt::format(R"("nans":{},"infinities":{})",
                                       left_out.nans, left_out.infinities));
  } else if (count > 1 && histogram.min() == histogram.max()) {
    constant_.rows.push_back({tensor.tag,
                              fmt::format("{:.7g}", histogram.min()),
                              FormatCount(count)});
    add_json("constant", fmt::format(R"("value":{},"count":{})",
                                     JsonNumber(histogram.min()), count));
  }
}

absl::StatusOr<ExitStatus> TensorReport::Write(const LogdirFlags& logdir,
                                               const Output& output) const {
  TOCO_RETURN_IF_ERROR(logdir.Write(summaries_));
  std::string text;
  if (output.format() == Format::kJson) {
    AppendJsonList(
        "{}", std::array{"histograms", "skipped", "non_finite", "constant"},
        text, [&](std::string_view list) {
          text += fmt::format(
              R"("{}":[{}])", list,
              fmt::join(json_.contains(list) ? json_.at(list)
                                             : std::vector<std::string>(),
                        ","));
        });
    return output.Write(text + "\n");
  }
  for (const Sheet* sheet : {&skipped_, &non_finite_, &constant_})
    text += RenderText(*sheet, WantsColor(output.path()));
  return output.Write(
      text + fmt::format("{} written ({} dequantized); {} skipped, {} not "
                         "finite, {} constant\n",
                         Plural(summaries_.size(), "histogram"), dequantized_,
                         skipped_.rows.size(), non_finite_.rows.size(),
                         constant_.rows.size()));
}

}  // namespace toco_log::cli
