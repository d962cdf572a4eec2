#include "libtoco_log/src/model/quantization_scheme.h"

#include <gmock/gmock.h>

#include <string_view>
#include <utility>
#include <vector>

#include "tests/support/model_text.h"

namespace toco_log::test {
namespace {

QuantizationScheme SchemeOf(std::string_view description) {
  return FindQuantizationScheme(DescribedModel(description).model);
}

TEST(QuantizationSchemeTest, FollowsFromTheLayersAndTheirWeights) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases = {
      {"FULLY_CONNECTED f32[1,2] f32[3,2]= > f32[1,3]", "float32"},
      {"GATHER f32[9,2]= i32[1] > f32[1,2]", "float32"},
      {"DEQUANTIZE f16[2]= > w:f32[2]; ADD f32[2] w > f32[2]", "float16"},
      {"FULLY_CONNECTED f32[1,2] i8[3,2]@1= f32[3]= > f32[1,3]",
       "dynamic range"},
      {"QUANTIZE f32[2] > a:i8[2]@1; RELU a > b:i8[2]@1; DEQUANTIZE b > f32[2]",
       "full int8"},
      {"RELU u8[2]@1 > u8[2]@1", "full uint8"},
      {"SVDF i8[1,2]@1 i16[1,2]@1! > i8[1,2]@1", "full int8"},
      {"FULLY_CONNECTED i16[1,2]@1 i8[3,2]@1= > i16[1,3]@1", "16x8"},
      {"ADD i8[2] i8[2] > i8[2]", "none"},
  };
  for (const auto& [description, name] : cases) {
    const QuantizationScheme scheme = SchemeOf(description);
    EXPECT_EQ(scheme.name, name) << description;
    EXPECT_THAT(scheme.float_nodes, testing::IsEmpty());
  }
}

TEST(QuantizationSchemeTest, AMixedModelNamesItsFloatLayers) {
  const QuantizationScheme scheme = SchemeOf(
      "RELU i8[2]@1 > a:i8[2]@1; DEQUANTIZE a > b:f32[2]; SQRT b > f32[2]");
  EXPECT_EQ(scheme.name, "mixed");
  EXPECT_THAT(scheme.float_nodes, testing::ElementsAre(testing::Pair(0, 2)));
}

}  // namespace
}  // namespace toco_log::test
