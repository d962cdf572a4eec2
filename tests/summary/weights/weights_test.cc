#include "libtoco_log/summary/weights.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/model/load_model.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/summary/histogram.h"
#include "libtoco_log/tensor/elements.h"
#include "tests/support/graph_text.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {
namespace {

std::map<std::string, Weight> WeightsOf(const std::string& file,
                                        bool raw = false) {
  LoadOptions options;
  options.keep_weights = true;
  std::map<std::string, Weight> weights;
  EXPECT_OK(ForEachWeight(
      ValueOf(LoadContent(file, options)), {.raw = raw, .progress = {}},
      [&](const Weight& weight) { weights.emplace(weight.tag, weight); }));
  return weights;
}

// The count, the sum and the range, or why there are none.
std::string Gist(const Weight& weight) {
  if (!weight.histogram.ok()) return ErrorOf(weight.histogram);
  const Histogram& histogram = *weight.histogram;
  return fmt::format("{} sum {} in {}..{}", histogram.count(), histogram.sum(),
                     histogram.min(), histogram.max());
}

tflite::QuantizationParametersT& Quantize(
    TfliteBuilder& builder, int32_t tensor, std::vector<float> scales,
    std::vector<int64_t> zero_points = {}) {
  auto& parameters = builder.tensor(tensor).quantization =
      std::make_unique<tflite::QuantizationParametersT>();
  parameters->scale = std::move(scales);
  parameters->zero_point = std::move(zero_points);
  return *parameters;
}

TEST(WeightsTest, DequantizesByTensorChannelAndBlock) {
  constexpr int8_t kInt4 = 17;
  TfliteBuilder builder;
  const uint32_t bytes = builder.AddBuffer("\1\2\3\4");
  Quantize(builder, builder.AddTensor("whole", {2, 2}, kInt8, bytes), {0.5},
           {1});
  Quantize(builder, builder.AddTensor("rows", {2, 2}, kInt8, bytes), {1, 10},
           {0, 1});
  Quantize(builder, builder.AddTensor("columns", {2, 2}, kInt8, bytes), {1, 10})
      .quantized_dimension = 1;
  Quantize(builder, builder.AddTensor("bias", {4}, kInt8, bytes), {1, 1, 1, 10})
      .quantized_dimension = 3;
  Quantize(builder, builder.AddTensor("misfit", {2, 2}, kInt8, bytes),
           {1, 2, 3});
  tflite::BlockwiseQuantizationT blocks;
  blocks.scales = builder.AddTensor(
      "scales", {2}, kFloat32,
      builder.AddBuffer(BytesOf<float>(std::vector{1.F, 100.F})));
  blocks.zero_points = kOmittedTensor;
  blocks.block_size = 2;
  Quantize(builder,
           builder.AddTensor("blocks", {4}, kInt4,
                             builder.AddBuffer(std::string{0x21, 0x78})),
           {})
      .details.Set(blocks);

  auto weights = WeightsOf(builder.Build());
  EXPECT_EQ(Gist(weights["whole"]), "4 sum 3 in 0..1.5");
  EXPECT_EQ(Gist(weights["rows"]), "4 sum 53 in 1..30");
  EXPECT_EQ(Gist(weights["columns"]), "4 sum 64 in 1..40");
  EXPECT_EQ(Gist(weights["bias"]), "4 sum 46 in 1..40");
  EXPECT_EQ(Gist(weights["blocks"]), "4 sum -97 in -800..700");
  EXPECT_EQ(Gist(weights["misfit"]),
            "its 3 scales do not fit axis 0 of its shape; the option 'raw' "
            "takes its stored values");
  weights = WeightsOf(builder.Build(), /*raw=*/true);
  EXPECT_EQ(Gist(weights["misfit"]), "4 sum 10 in 1..4");
  EXPECT_EQ(Gist(weights["blocks"]), "4 sum 2 in -8..7");
}

TEST(WeightsTest, NamesWhatItSkipsAndKeepsTagsApart) {
  constexpr int8_t kString = 5;
  TfliteBuilder builder;
  const uint32_t bytes = builder.AddBuffer("\1\2\3\4");
  builder.AddTensor("a", {4}, kString, bytes);
  builder.AddTensor("a", {5}, kInt8, bytes);
  builder.tensor(builder.AddTensor("", {10}, kInt8, bytes)).sparsity =
      std::make_unique<tflite::SparsityParametersT>();
  auto weights = WeightsOf(builder.Build());
  EXPECT_EQ(Gist(weights["a"]), "its type is string");
  EXPECT_EQ(Gist(weights["a_2"]), "it has 4 bytes, but its shape needs 5");
  EXPECT_EQ(Gist(weights["tensor_2"]), "10 sum 10 in 0..4");
}

TEST(WeightsTest, FillsAGraphsConstantWithItsLastValue) {
  auto weights = WeightsOf(
      R"(node { name: "c" op: "Const" attr { key: "value" value { tensor {
    dtype: DT_FLOAT tensor_shape { dim { size: 10000000000 } } float_val: 3 float_val: 1 } } } })");
  EXPECT_EQ(Gist(weights["c"]), "10000000000 sum 10000000002 in 1..3");
}

TEST(WeightsTest, RefusesOneBufferSharedOverAndOver) {
  TfliteBuilder builder;
  const uint32_t bytes = builder.AddBuffer(std::string(1 << 20, 'a'));
  for (int copy = 0; copy < 400; ++copy)
    builder.AddTensor("a", {1 << 20}, kInt8, bytes);
  EXPECT_ERROR(ForEachWeight(ValueOf(LoadContent(builder.Build())), {},
                             [](const Weight&) {}),
               "share their data past the limit");
}

}  // namespace
}  // namespace toco_log::test
