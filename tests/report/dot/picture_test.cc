#include "libtoco_log/src/report/dot/picture.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/src/report/dot/dot.h"
#include "tests/support/files.h"
#include "tests/support/graph_text.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> Arrows(const Picture& picture) {
  std::vector<std::string> arrows;
  arrows.reserve(picture.arrows.size());
  for (const Picture::Arrow& arrow : picture.arrows) {
    arrows.push_back(picture.boxes[arrow.from].title + ">" +
                     picture.boxes[arrow.to].title);
  }
  return arrows;
}

TEST(PictureTest, JoinsOperatorsAndPortsButNoConstants) {
  EXPECT_THAT(
      Arrows(PictureOf(TfliteBuilder::Small().Read())),
      testing::UnorderedElementsAre("input: float>ADD", "ADD>output: float"));
}

TEST(PictureTest, IsReadBackFromOurDotAndFromTocos) {
  const LoadedModel loaded = ValueOf(LoadContent(SampleModel()));
  const TocoConversionLog log = ValueOf(MakeConversionLog(loaded));
  LoggedOps ops = ReadLoggedOps(log);
  const std::string dot = ToDot(PictureOf(loaded.model));
  EXPECT_THAT(
      Arrows(PictureOf(ops, dot).value()),
      testing::AllOf(testing::SizeIs(5), testing::Contains("Erf>MEAN")));
  ops.operators.resize(2);
  EXPECT_FALSE(PictureOf(ops, dot));
  EXPECT_FALSE(PictureOf(ops, ""));
  EXPECT_THAT(Arrows(PictureOf(ops, R"(
      op00000 [label=<a -> b>];
      op00001 [label=<>];
      "t":s -> op00001:i0:n [weight=1];
      op00000:o0:s -> "t" [weight=1];)")
                         .value()),
              testing::ElementsAre("CONV_2D>Erf"));
}

TEST(PictureTest, IsCroppedAroundMarkedOps) {
  TfliteBuilder builder = TfliteBuilder::Small();
  for (int32_t last = 2; last < 1000; ++last) {
    builder.AddOp(last == 700 ? builder.AddCustomCode("Rare") : 0, {last},
                  {builder.AddTensor("", {1})});
  }
  Picture picture = PictureOf(builder.Read());
  Crop(picture, 3);
  EXPECT_THAT(Arrows(picture), testing::ElementsAre("ADD>Rare", "Rare>ADD"));
}

TEST(DotTest, MarksKindsAndKeepsNamesAsText) {
  TfliteBuilder builder = TfliteBuilder::Small();
  builder.AddOp(builder.AddCustomCode("FlexErf"), {}, {});
  builder.AddOp(builder.AddCustomCode("\"];x[\\N&lt;\n"), {}, {});
  EXPECT_THAT(
      ToDot(PictureOf(builder.Read())),
      AllOf(HasSubstr(R"x([label="Erf (select)" class=select)x"),
            HasSubstr(
                R"x([label="\"];x[\\N&amp;lt;\\x0a (custom)" class=custom)x")));
}

}  // namespace
}  // namespace toco_log::test
