#include "libtoco_log/src/report/html/privacy.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/io/proto/proto_encoding.h"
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

// Nothing in these names shows that they are functions.
ModelOrLog GraphWithFunctions() {
  return ValueOf(WithLog(ValueOf(LoadContent(
      Nodes("x Placeholder\na SecretOne x\nb secret_two a\ny MyOp b") +
      Library(Function("SecretOne", "a", "e Erf a", "e:y:0") +
              Function("secret_two", "a", "n Neg a", "n:y:0"))))));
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

TEST(PrivacyTest, AStoredLogKeepsItsKindsAndCounts) {
  // A log of format version 2 has each call under its function's name.
  const std::string stored = absl::StrReplaceAll(
      ValueOf(EncodeProto(GraphWithFunctions().log, ProtoEncoding::kText)),
      {{"PartitionedCall", "SecretOne"}});
  Conversion conversion;
  TocoConversionLog& log = conversion.after.source.log;
  ASSERT_TRUE(DecodeProto(stored, ProtoEncoding::kText, log).ok());
  ASSERT_THAT(log.SerializeAsString(), HoldsSecret());
  log = HidePrivateDetails(conversion, {}).conversion.after.source.log;
  EXPECT_THAT(log.SerializeAsString(), Not(HoldsSecret()));
  EXPECT_THAT(log.built_in_ops(),
              UnorderedElementsAre(Pair("Function", 2), Pair("Neg", 1)));
  EXPECT_THAT(log.custom_ops(), UnorderedElementsAre(Pair("MyOp", 1)));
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
                AllOf(Not(testing::IsEmpty()), Not(HoldsSecret())))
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
