#include "libtoco_log/tensor/tensor_spec.h"

#include <gtest/gtest.h>

#include <limits>
#include <string>

#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

TEST(TensorSpecTest, GoesToJsonAndBackInEachType) {
  for (const std::string type :
       {"float", "double", "int8_t", "int16_t", "int32_t", "int64_t", "uint8_t",
        "uint16_t", "uint32_t", "uint64_t"}) {
    const std::string json =
        R"({"name":"a","type":")" + type + R"(","port":2,"shape":[2,3]})";
    EXPECT_EQ(ValueOf(TensorSpec::FromJson(json)).ToJson(), json);
  }
}

TEST(TensorSpecTest, HasSizesAndEquality) {
  const TensorSpec spec =
      ValueOf(TensorSpec::Create("a", ElementType::kInt16, {2, 3}));
  EXPECT_EQ(spec.element_count(), 6);
  EXPECT_EQ(spec.byte_size(), 12);
  EXPECT_EQ(
      ValueOf(TensorSpec::Create("a", ElementType::kFloat64, {})).byte_size(),
      8);
  EXPECT_EQ(spec, spec.Renamed("a"));
  EXPECT_NE(spec, spec.Renamed("b"));
  EXPECT_NE(spec,
            ValueOf(TensorSpec::Create("a", ElementType::kInt16, {3, 2})));
  EXPECT_NE(spec,
            ValueOf(TensorSpec::Create("a", ElementType::kInt16, {2, 3}, 1)));
}

TEST(TensorSpecTest, RefusesWhatCannotBe) {
  EXPECT_ERROR(TensorSpec::Create("a", ElementType::kInt8,
                                  {int64_t{1} << 32, int64_t{1} << 32}),
               "limit");
  EXPECT_ERROR(TensorSpec::Create("a", ElementType::kInt8, {-1}),
               "the size -1");
  EXPECT_ERROR(TensorSpec::Create("a", ElementType::kString, {1}),
               "type string");
  EXPECT_ERROR(TensorSpec::FromJson("[]"), "'name'");
  EXPECT_ERROR(
      TensorSpec::FromJson(R"({"name":"a","type":"float","shape":[1]})"),
      "'port'");
  EXPECT_ERROR(
      TensorSpec::FromJson(
          R"({"name":"a","type":"float","port":4294967296,"shape":[1]})"),
      "'port'");
  EXPECT_ERROR(TensorSpec::FromJson(
                   R"({"name":"a","type":"float","port":0,"shape":[1.5]})"),
               "'shape'");
  EXPECT_ERROR(TensorSpec::FromJson(
                   R"({"name":"a","type":"long","port":0,"shape":[1]})"),
               "\"long\"");
}

TEST(TensorSpecTest, NumbersFitExactlyOrAreRefused) {
  const auto stored = [](ElementType type, ExactNumber number) {
    const TensorSpec spec = ValueOf(TensorSpec::Create("a", type, {1}));
    std::string bytes;
    return AppendNumber(spec, number, bytes).ok() ? ElementText(spec, bytes, 0)
                                                  : "refused";
  };
  using enum ElementType;
  EXPECT_EQ(stored(kInt8, -128), "-128");
  EXPECT_EQ(stored(kInt8, 128), "refused");
  EXPECT_EQ(stored(kUint8, -1), "refused");
  EXPECT_EQ(stored(kInt32, 1.5), "refused");
  EXPECT_EQ(stored(kInt64, std::numeric_limits<double>::quiet_NaN()),
            "refused");
  EXPECT_EQ(stored(kUint64, UINT64_MAX), "18446744073709551615");
  EXPECT_EQ(stored(kFloat32, 0.1), "0.1");
  EXPECT_EQ(stored(kFloat32, 2), "2.0");
  EXPECT_EQ(stored(kFloat32, 3.4028235e38), "3.4028235e+38");
  EXPECT_EQ(stored(kFloat32, 1e39), "refused");
  EXPECT_EQ(stored(kFloat32, -std::numeric_limits<double>::infinity()),
            "-Infinity");
}

TEST(TensorSpecTest, CopiesShareTheirData) {
  const TensorSpec spec =
      ValueOf(TensorSpec::Create("a", ElementType::kInt64, {2}));
  const std::vector copies = {spec, spec.Renamed("b")};
  EXPECT_EQ(&copies[0].shape(), &spec.shape());
  EXPECT_EQ(spec.name() + copies[1].name(), "ab");
}

}  // namespace
}  // namespace toco_log::test
