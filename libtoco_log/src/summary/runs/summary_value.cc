#include "libtoco_log/src/summary/runs/summary_value.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>

#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/tensor/tensor_proto.h"
#include "libtoco_log/summary/event_reader.h"
#include "libtoco_log/summary/histogram.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

// Leaves out the empty buckets at either end, and puts the outer edges at the
// minimum and the maximum. `histogram` is a Histogram or a HistogramProto.
Distribution MakeDistribution(const auto& histogram, const auto& limits,
                              const auto& counts) {
  Distribution result = {{}, histogram.sum(), histogram.sum_squares()};
  for (int index = 0; index < std::ssize(limits); ++index) {
    if (result.buckets.empty() && counts[index] == 0) continue;
    const double left =
        result.buckets.empty() ? histogram.min() : limits[index - 1];
    result.buckets.push_back(
        {left, limits[index], static_cast<double>(counts[index])});
  }
  while (!result.buckets.empty() && result.buckets.back().count == 0)
    result.buckets.pop_back();
  if (!result.buckets.empty()) result.buckets.back().right = histogram.max();
  return result;
}

absl::StatusOr<PointValue> DecodeHistogramProto(
    const tf::HistogramProto& proto) {
  if (proto.bucket_size() != proto.bucket_limit_size()) {
    return DamageError("a histogram has {} limits but {} counts",
                       proto.bucket_limit_size(), proto.bucket_size());
  }
  return MakeDistribution(proto, proto.bucket_limit(), proto.bucket());
}

absl::StatusOr<PointValue> DecodeNumbers(const tf::Tensor& tensor,
                                         ValueType type) {
  constexpr uint64_t kMaxRepeats = 3000;
  const bool is_histogram = type == ValueType::kHistogram;
  TOCO_ASSIGN_OR_RETURN(const ProtoValues values, ValuesOfProto(tensor));
  const size_t stored = values.elements.size() * 8 / ElementBits(values.type);
  const uint64_t count = stored + values.repeats;
  if (is_histogram ? count % 3 != 0 || values.repeats > kMaxRepeats
                   : count != 1) {
    return InvalidError("a tensor of {} is no {}", Plural(count, "value"),
                        KindOfType(type));
  }
  const auto at = [&](size_t index) {
    return RealAt(values.type, values.elements, std::min(index, stored - 1));
  };
  if (!is_histogram) return Scalar{at(0), values.type == ElementType::kFloat32};
  Distribution result;
  for (size_t index = 0; index < count; index += 3)
    result.buckets.push_back({at(index), at(index + 1), at(index + 2)});
  return result;
}

// A line for each string, or for each row of a table, with tabs in a row.
absl::StatusOr<PointValue> DecodeStrings(const tf::Tensor& tensor) {
  if (tensor.dtype() != tf::DT_STRING || !tensor.tensor_content().empty())
    return InvalidError("its tensor has no list of strings");
  const auto& dims = tensor.tensor_shape().dim();
  const int64_t columns =
      dims.size() < 2 ? 1 : std::max<int64_t>(dims.rbegin()->size(), 1);
  std::string text;
  for (int index = 0; index < tensor.string_val_size(); ++index) {
    if (index > 0) text += index % columns == 0 ? '\n' : '\t';
    text += tensor.string_val(index);
  }
  return text;
}

absl::StatusOr<PointValue> DecodeHParams(const tf::SummaryMetadata& metadata) {
  tf::HParamsPluginData data;
  TOCO_RETURN_IF_ERROR(DecodeProto(metadata.plugin_data().content(),
                                   ProtoEncoding::kBinary, data));
  HParams hparams;
  for (const auto& [name, value] : data.session_start_info().hparams()) {
    HParam& hparam = hparams[name];
    if (value.has_bool_value()) hparam = value.bool_value();
    if (value.has_number_value()) hparam = value.number_value();
    if (value.has_string_value()) hparam = value.string_value();
  }
  return hparams;
}

}  // namespace

Distribution ToDistribution(const Histogram& histogram) {
  return MakeDistribution(histogram, histogram.limits(), histogram.counts());
}

std::string_view KindOfValue(const tf::Summary::Value& value) {
  if (value.has_simple_value()) return "scalar";
  if (value.has_histo()) return "histogram";
  if (value.has_image()) return "image";
  if (value.has_audio()) return "audio";
  const std::string_view plugin = value.metadata().plugin_data().plugin_name();
  if (plugin == "scalars" || plugin == "histograms" || plugin == "images")
    return plugin.substr(0, plugin.size() - 1);
  if (!plugin.empty()) return plugin;
  return value.has_tensor() ? "tensor" : "other";
}

absl::StatusOr<PointValue> DecodeValue(const tf::Summary::Value& value,
                                       ValueType type) {
  // Only the first tensor of a tag has to carry metadata.
  const std::string_view kind = KindOfValue(value);
  if (kind != "tensor" && TypeOfKind(kind) != type) {
    return InvalidError(
        "left out a value of the kind {}, as the tag began with another kind",
        kind);
  }
  if (value.has_simple_value()) return Scalar{value.simple_value(), true};
  if (value.has_histo()) return DecodeHistogramProto(value.histo());
  if (type == ValueType::kHParams) return DecodeHParams(value.metadata());
  if (type == ValueType::kText) return DecodeStrings(value.tensor());
  return DecodeNumbers(value.tensor(), type);
}

}  // namespace toco_log
