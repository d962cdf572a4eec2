#include "libtoco_log/conversion/conversion_log.h"

#include <gmock/gmock.h>
#include <sys/utsname.h>

#include <string>

#include "libtoco_log/conversion/log_reader.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

LoadedModel LoadSample() {
  return ValueOf(LoadModel(SourcePath("tests/data/sample.tflite")));
}

TEST(ConversionLogTest, HasAllThirteenFields) {
  const ScopedSetting epoch("SOURCE_DATE_EPOCH", "12");
  const TocoConversionLog log = ValueOf(MakeConversionLog(LoadSample()));
  EXPECT_THAT(log.op_list(),
              ElementsAre("CONV_2D", "Erf", "MEAN", "SelfAdjointEigV2",
                          "FULLY_CONNECTED", "SOFTMAX"));
  EXPECT_EQ(log.built_in_ops().size(), 4);
  EXPECT_THAT(log.custom_ops(), ElementsAre(Pair("SelfAdjointEigV2", 1)));
  EXPECT_THAT(log.select_ops(), ElementsAre(Pair("Erf", 1)));
  ASSERT_EQ(log.op_signatures_size(), 6);
  EXPECT_EQ(log.op_signatures(1),
            "INPUT:[-1,4,4,4]::float::OUTPUT:[-1,4,4,4]::float::NAME:Erf::"
            "VERSION:1");
  EXPECT_THAT(log.input_tensor_types(), ElementsAre("float"));
  EXPECT_THAT(log.output_tensor_types(), ElementsAre("float"));
  EXPECT_EQ(log.log_generation_ts(), 12'000'000);
  EXPECT_EQ(log.model_size(), 6);
  EXPECT_EQ(log.tf_lite_version(), "1.6.0");
  EXPECT_EQ(log.os_version(), GetOsVersion());
  EXPECT_THAT(log.model_hash(), testing::MatchesRegex("sha256:[0-9a-f]{64}"));
  EXPECT_TRUE(log.has_toco_err_logs());
  EXPECT_EQ(log.toco_err_logs(), "");
}

TEST(ConversionLogTest, NamesTheSystemAsTocoDid) {
  utsname system = {};
  ASSERT_EQ(uname(&system), 0);
  EXPECT_EQ(GetOsVersion(),
            std::string(system.sysname) + ";OSVer=" + system.release + ";");
}

TEST(ConversionLogTest, OfAFailureNeverReadsAsASuccess) {
  const TocoConversionLog log = ValueOf(MakeFailureLog());
  EXPECT_NE(log.toco_err_logs(), "");
  EXPECT_EQ(log.model_size(), 0);
}

TEST(ConversionLogTest, SpellsWhatIsOmittedOrUnknownAsNone) {
  TfliteBuilder builder = TfliteBuilder::Small();
  const int32_t future = builder.AddTensor("future", {2}, /*type=*/100);
  const int32_t unranked = builder.AddTensor("unranked", {}, kInt8);
  builder.AddOp(builder.AddCode(9000, 3), {future, -1}, {unranked});
  EXPECT_EQ(GetOpSignatures(builder.Read()).back(),
            "INPUT:[2]::None::None::None::OUTPUT:None::int8::NAME:BUILTIN_9000"
            "::VERSION:3");
}

TEST(ConversionLogTest, CountsAllSubgraphsAndVersionsButNoUnusedCode) {
  TfliteBuilder builder = TfliteBuilder::Small();
  builder.AddCustomCode("Unused");
  Append(builder.model().subgraphs);
  builder.subgraph().inputs = {builder.AddTensor("inner", {1}, kInt32)};
  builder.AddOp(builder.AddCode(kAdd, 2), {}, {});
  const Model model = builder.Read();
  EXPECT_THAT(CountOps(model).built_in, ElementsAre(Pair("ADD", 2)));
  EXPECT_THAT(CountOps(model).custom, testing::IsEmpty());
  EXPECT_THAT(GetTensorTypes(model).inputs, ElementsAre("float"));
}

TEST(ConversionLogTest, WithTocosNamesEqualsTocosOwn) {
  const TocoConversionLog toco = ValueOf(
      ReadConversionLog(SourcePath("tests/data/toco/toco_log_after.pb")));
  const Model model =
      ValueOf(LoadModel(SourcePath("tests/data/toco/model.tflite"))).model;
  EXPECT_THAT(GetOpSignatures(model, OpNaming::kToco),
              testing::ElementsAreArray(toco.op_signatures()));
  EXPECT_THAT(GetOpNames(model, OpNaming::kToco),
              testing::ElementsAreArray(toco.op_list()));
  // TOCO's own mistake is not copied.
  EXPECT_TRUE(toco.custom_ops().contains("FlexErf"));
  EXPECT_THAT(CountOps(model, OpNaming::kToco).select,
              ElementsAre(Pair("Erf", 1)));
}

}  // namespace
}  // namespace toco_log::test
