#include "libtoco_log/src/model/model_metadata.h"

#include <gmock/gmock.h>

#include <string>
#include <utility>

#include "tests/support/files.h"
#include "tests/support/graph_text.h"
#include "tests/support/metadata_builder.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ModelMetadata MetadataOf(const std::string& file) {
  return ReadModelMetadata(ValueOf(LoadContent(file)));
}

ModelMetadata WithLabels(std::string labels) {
  return MetadataOf(WithMetadata(
      TfliteBuilder::Small(),
      {.packed = {{"labels.txt", std::move(labels), /*deflate=*/true}}}));
}

TEST(ModelMetadataTest, LabelsCountTheSameHoweverTheyWereSaved) {
  for (const std::string& text : {std::string("a\n\nc"),
                                  std::string("\xef\xbb\xbf"
                                              "a\r\n\r\nc\r\n  \r\n"),
                                  AsPowerShellSaves("a\n\nc\n")}) {
    const LabelFile file =
        WithLabels(text).subgraphs[0].outputs[0].label_files[0];
    EXPECT_EQ(*file.text, "a\n\nc");
    EXPECT_EQ(file.CountLabels(), 3);
  }
}

TEST(ModelMetadataTest, SaysWhyLabelsAreNotRead) {
  EXPECT_THAT(WithLabels(std::string("a\0\n\0", 4)).not_read,
              ElementsAre(HasSubstr("NUL bytes")));
  std::string file = WithMetadata(TfliteBuilder::Small());
  file[file.find("dog")] = 'f';
  EXPECT_THAT(MetadataOf(file).not_read,
              ElementsAre(HasSubstr("its checksum is wrong")));
}

TEST(ModelMetadataTest, EntriesAreNotGuessedWhereTheirCountIsWrong) {
  const ModelMetadata metadata = MetadataOf(WithMetadata(
      TfliteBuilder::Small(), {.label_files = {"labels.txt", ""}}));
  EXPECT_THAT(metadata.not_read,
              ElementsAre("the TFLite metadata of the outputs: it describes 2, "
                          "and the model has 1"));
  EXPECT_EQ(metadata.Find(0, Direction::kOutput, 0), nullptr);
  EXPECT_THAT(metadata.Find(0, Direction::kInput, 0)->mean, ElementsAre(127.5));
}

TEST(ModelMetadataTest, AnotherVersionIsNotRead) {
  std::string file = WithMetadata(TfliteBuilder::Small());
  file.replace(file.find("M001"), 4, "M002");
  EXPECT_THAT(MetadataOf(file).not_read, ElementsAre(HasSubstr("M001")));
  EXPECT_THAT(MetadataOf(TfliteBuilder::Small().Build()).not_read, IsEmpty());
}

TEST(ModelMetadataTest, ManySignaturesCannotMultiplyIt) {
  TfliteBuilder builder = TfliteBuilder::Small();
  for (int index = 0; index < 2000; ++index) builder.AddSignature("s", 0, 2);
  const ModelMetadata metadata = MetadataOf(
      WithMetadata(std::move(builder), {.mean = std::vector<float>(50'000)}));
  EXPECT_THAT(metadata.not_read, ElementsAre(HasSubstr("limit")));
  EXPECT_THAT(metadata.subgraphs, IsEmpty());
}

}  // namespace
}  // namespace toco_log::test
