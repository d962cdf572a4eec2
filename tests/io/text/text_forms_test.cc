#include <gmock/gmock.h>

#include <array>
#include <random>
#include <string>
#include <vector>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/json/parse_json.h"
#include "libtoco_log/src/io/text/fast_json.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/tables/csv.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"
#include "tests/support/vector_levels.h"

namespace toco_log::test {
namespace {

TEST(NumberTextTest, ReadsSizesWithUnits) {
  EXPECT_EQ(ValueOf(ParseBytes("18446744073709551615")), UINT64_MAX);
  EXPECT_EQ(ValueOf(ParseBytes("2MB")), 2'000'000);
  EXPECT_EQ(ValueOf(ParseBytes("1.5 MiB")), 1'572'864);
  EXPECT_EQ(ValueOf(ParseBytes("4k")), 4096);
  for (const char* text : {"", "MB", "-1", "1.5", "1,5MB", "1.2.3MB", "2XB",
                           "1e9", "99999999999TB"}) {
    EXPECT_ERROR(ParseBytes(text), "is not a size") << text;
  }
}

TEST(JsonTextTest, EveryCharacterComesBack) {
  std::string text = "é😀";
  for (int byte = 0; byte < 128; ++byte) text += static_cast<char>(byte);
  std::string json;
  AppendJsonString(text + "\xFF", json);
  EXPECT_EQ(ValueOf(ParseJson(json)), text + "\\xff");
  EXPECT_EQ(json.find('<'), std::string::npos);
}

TEST(JsonTextTest, AnyMixOfEscapesComesBackAtAnyLength) {
  const auto specials = std::to_array<std::string>(
      {"\"", "\\", "\n", "\x01", "\x7f", "<", "é", std::string(1, '\0')});
  OnEveryTarget([&] {
    std::mt19937 random = SeededRandom();
    for (size_t size = 0; size < 700; ++size) {
      // From no special character to nothing else.
      const size_t special_percent = random() % 5 * 25;
      const size_t kinds = 1 + (random() % specials.size());
      std::string text;
      while (text.size() < size) {
        text += random() % 100 < special_percent
                    ? specials[random() % kinds]
                    : std::to_string(text.size() % 10);
      }
      for (const std::string& one : {text, std::string(size, '\x01')}) {
        std::string json;
        AppendJsonString(one, json);
        ASSERT_EQ(ValueOf(ParseJson(json)), one);
      }
    }
  });
}

TEST(JsonReaderTest, RefusesWhatWouldBeLostOrEndless) {
  EXPECT_OK(ParseJson(R"({"a": {"a": 1}, "b": [{"a": 1}, {"a": 1}]})"));
  EXPECT_ERROR(ParseJson(R"({"a": {"b": 1}, "a": 2})"),
               R"(the key "a" comes twice)");
  EXPECT_ERROR(ParseJson(std::string(100'000, '[')), "nested past the limit");
  EXPECT_ERROR(ParseJson("{\n,"), "line 2, column 1");
}

TEST(CsvTest, NoCellIsAFormulaOrBreaksItsRow) {
  std::string csv;
  AppendCsvRow(std::to_array<std::string>(
                   {"=1+1", " @x", "a,\"b\"", "a;=b", "\t=1\n", ""}),
               csv);
  EXPECT_EQ(csv, R"('=1+1,' @x,"a,""b""","a;=b",\x09=1\x0a,)"
                 "\n");
}

TEST(TextLinesTest, VisitsLinesHoweverTheyWereSaved) {
  const TempDir dir;
  const std::string long_line(300'000, 'x');
  const std::string text = "a\n\n \t\n" + long_line + "\nlast";
  for (const std::string& saved : {text, AsPowerShellSaves(text)}) {
    std::vector<std::string> lines;
    EXPECT_ERROR(ForEachLine(dir.Write("list", saved),
                             [&](std::string_view line) {
                               lines.emplace_back(line);
                               return line == "last" ? absl::UnknownError("no")
                                                     : absl::OkStatus();
                             }),
                 "list: line 5: no");
    EXPECT_THAT(lines, testing::ElementsAre("a", long_line, "last"));
  }
}

}  // namespace
}  // namespace toco_log::test
