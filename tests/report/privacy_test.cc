#include "libtoco_log/report/privacy.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/report/summary_folder.h"
#include "tests/support/files.h"
#include "tests/support/graph_text.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;
using testing::Pair;
using testing::UnorderedElementsAre;

// Nothing in these names shows that they are functions. The calls have such a
// name as their op, as in a log of format version 2.
ModelOrLog GraphWithFunctions() {
  LoadedModel loaded = ValueOf(LoadContent(
      Nodes("x Placeholder\na SecretOne x\nb secret_two a\ny MyOp b") +
      Library(Function("SecretOne", "a", "e Erf a", "e:y:0") +
              Function("secret_two", "a", "n Neg a", "n:y:0"))));
  for (OpType& type : loaded.model.op_types)
    if (type.name == "PartitionedCall") type.name = "SecretOne";
  return ValueOf(WithLog(std::move(loaded)));
}

ModelOrLog ModelWithCustomOp(const std::string& op) {
  TfliteBuilder builder = TfliteBuilder::Small();
  builder.AddOp(builder.AddCustomCode(op), {}, {});
  return ValueOf(WithLog(ValueOf(LoadContent(builder.Build()))));
}

auto HoldsSecret() {
  return testing::ResultOf(
      [](const std::string& text) { return absl::AsciiStrToLower(text); },
      HasSubstr("secret"));
}

TEST(PrivacyTest, ALogKeepsItsKindsAndCounts) {
  for (const bool has_model : {true, false}) {
    Conversion conversion;
    ModelOrLog& side = conversion.after.source = GraphWithFunctions();
    if (!has_model) side.loaded.reset();
    ASSERT_THAT(side.log.SerializeAsString(), HoldsSecret());
    side = HidePrivateDetails(conversion, {}).conversion.after.source;
    EXPECT_THAT(side.log.SerializeAsString(), Not(HoldsSecret()));
    EXPECT_THAT(side.log.built_in_ops(),
                UnorderedElementsAre(Pair("Function", 2), Pair("Neg", 1)));
    EXPECT_THAT(side.log.custom_ops(), UnorderedElementsAre(Pair("MyOp", 1)));
    if (!has_model) continue;
    EXPECT_EQ(ValueOf(MakeConversionLog(*side.loaded)).op_signatures(0),
              side.log.op_signatures(0));
    EXPECT_EQ(CountOps(side.loaded->model).built_in["Function"], 2);
  }
}

TEST(PrivacyTest, NoFileOfASummaryFolderHasAFunctionOfTheSource) {
  Conversion conversion;
  conversion.before.emplace().source = GraphWithFunctions();
  conversion.after.source = ModelWithCustomOp("SecretOne");
  conversion.after.source.log.set_toco_err_logs("Custom ops: MyOp,secret_two.");
  EXPECT_EQ(HidePrivateDetails(conversion, {})
                .conversion.after.source.log.toco_err_logs(),
            "Custom ops: MyOp,Function.");
  const TempDir dir;
  ASSERT_TRUE(
      WriteSummaryFolder(dir.Path("out"), conversion, {.is_private = true})
          .ok());
  for (const std::string& path : SummaryPaths("out"))
    EXPECT_THAT(dir.Read(path),
                AllOf(HasSubstr("Function"), Not(HoldsSecret())))
        << path;
}

TEST(PrivacyTest, WithoutItsGraphAFunctionIsKnownByItsName) {
  const auto private_report = [](const std::string& op) {
    Conversion conversion;
    conversion.after.source = ModelWithCustomOp(op);
    ReportOptions options = {.is_private = true};
    options.check = ValueOf(CheckDevice(*conversion.after.source.loaded, {}));
    return RenderReport(conversion, options);
  };
  for (const char* op : {"__inference_secret_12", "Flex__forward_secret_3",
                         "Secret_VSxyV4aO7gY", "secret_0a1b2c3d"}) {
    EXPECT_THAT(private_report(op), Not(HoldsSecret())) << op;
  }
  for (const char* op :
       {"TFLite_Detection_PostProcess", "my_own_op", "MY_ACCELERATOR"})
    EXPECT_THAT(private_report(op), HasSubstr(op));
}

}  // namespace
}  // namespace toco_log::test
