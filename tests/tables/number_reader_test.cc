#include "libtoco_log/src/tables/number_reader.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/src/base/strings.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// "1 2", then "; " before each warning. Or "error: " and the message.
std::string NumbersIn(std::string_view text,
                      std::optional<std::string> column = "lat",
                      std::optional<DecimalMark> decimal = {}) {
  const auto read = [&](size_t piece) -> std::string {
    NumberReader reader({column, decimal});
    std::vector<double> numbers;
    absl::Status status;
    for (size_t start = 0; start < text.size() && status.ok(); start += piece)
      status = reader.Feed(text.substr(start, piece), numbers);
    if (status.ok()) status = reader.Finish(numbers);
    if (!status.ok()) return "error: " + ErrorOf(status);
    std::string result = fmt::to_string(fmt::join(numbers, " "));
    for (const std::string& warning : reader.Warnings())
      result += "; " + warning;
    return result;
  };
  std::string whole = read(text.size());
  EXPECT_EQ(read(1), whole);
  return whole;
}

// The same for `cells` as the second column of a table.
std::string CellsIn(char separator, const std::vector<std::string>& cells,
                    std::optional<DecimalMark> decimal = {}) {
  std::string text = std::string("name") + separator + "lat\n";
  for (const std::string& cell : cells)
    text += std::string("x") + separator + '"' + cell + "\"\n";
  std::string result = NumbersIn(text, "lat", decimal);
  EXPECT_EQ(NumbersIn(text, "2", decimal), result);
  return result;
}

auto IsRefusal(const char* cause) {
  return AllOf(StartsWith("error: "), HasSubstr(cause));
}

auto IsWarned(const std::string& numbers, const char* warning) {
  return AllOf(StartsWith(numbers + "; "), HasSubstr(warning));
}

TEST(NumberReaderTest, ReadsThousandsInEachLocale) {
  for (const char separator : {',', ';', '\t'}) {
    for (const char* large :
         {"1,234,567.5", "1.234.567,5", "1 234 567,5", "1\u00a0234\u00a0567,5",
          "1\u202f234\u202f567.5", "1'234'567.5", "1’234’567.5", "12,34,567.5",
          "1,2345675E+06"})
      EXPECT_EQ(CellsIn(separator, {"3", large}), "3 1234567.5") << large;
    EXPECT_EQ(CellsIn(separator, {"1.200", "3", "1.234,5"}), "1200 3 1234.5");
    EXPECT_EQ(CellsIn(separator, {"1,200", "3", "0.5"}), "1200 3 0.5");
    EXPECT_EQ(CellsIn(separator, {"1.200", "0.125"}), "1.2 0.125");
    EXPECT_EQ(CellsIn(separator, {"1,200", "0,125"}), "1.2 0.125");
  }
  for (const char* text : {"1,23,4", "1.2.3", "12 34", "1,234,5", "01.02.2024",
                           "12:30", "--1", "1e", "12 ms", "####"})
    EXPECT_THAT(CellsIn(';', {"1", text}), IsRefusal("is not a number"))
        << text;
}

TEST(NumberReaderTest, OtherColumnsMayShowTheDecimalMark) {
  EXPECT_EQ(NumbersIn("n;lat;r\na;3;1\nb;1.200;1\nc;15.000;2,5\n"),
            "3 1200 15000");
  EXPECT_EQ(NumbersIn("lat,r\n\"1,200\",0.5\n"), "1200");
  EXPECT_THAT(NumbersIn("lat\tr\n1.200\t0,5\n"),
              IsWarned("1200", "to be a comma"));
  EXPECT_THAT(NumbersIn("lat;version\n1.200;2.19\n"),
              IsWarned("1.2", "to be a point"));
  EXPECT_THAT(NumbersIn("lat,shape\n1.200,\"1,3\"\n"), IsRefusal("ambiguous"));
}

TEST(NumberReaderTest, NamesAMarkThatNothingShows) {
  EXPECT_THAT(CellsIn(';', {"3", "1.234"}),
              IsRefusal("line 3: the point in '1.234' is ambiguous"));
  EXPECT_EQ(CellsIn(';', {"3", "1.234"}, DecimalMark::kComma), "3 1234");
  EXPECT_EQ(CellsIn(';', {"3", "1.234"}, DecimalMark::kPoint), "3 1.234");
  EXPECT_THAT(CellsIn(',', {"1,234"}), IsRefusal("the option 'decimal'"));
  EXPECT_THAT(CellsIn('\t', {"3", "1.200"}), IsRefusal("ambiguous"));
  EXPECT_THAT(CellsIn('\t', {"1.234"}), IsWarned("1.234", "ambiguous"));
  EXPECT_THAT(CellsIn(';', {"1,234"}), IsWarned("1.234", "ambiguous"));
  EXPECT_THAT(CellsIn(',', {"3", "1.200"}), IsWarned("3 1.2", "ambiguous"));
  EXPECT_EQ(CellsIn(',', {"1.200", "2.125"}), "1.2 2.125");
  EXPECT_THAT(CellsIn(';', {"1.5", "2,5"}),
              IsRefusal("unlike '1.5' in line 2"));
  EXPECT_THAT(CellsIn(';', {"2,5", "1.234"}), IsRefusal("ambiguous"));
  EXPECT_THAT(CellsIn(';', {"1.5"}, DecimalMark::kComma),
              IsRefusal("rules out"));
}

TEST(NumberReaderTest, RefusesAGuessThatALateRowDisproves) {
  std::string text = "lat\n";
  for (int row = 0; row < 70'000; ++row) text += "1.234\n";
  NumberReader reader({"lat", {}});
  std::vector<double> numbers;
  EXPECT_OK(reader.Feed(text, numbers));
  EXPECT_EQ(numbers.size(), 70'000);
  EXPECT_ERROR(reader.Feed("1.234.567\n", numbers), "needs a decimal comma");
}

TEST(NumberReaderTest, ReadsSignsAndUnits) {
  EXPECT_EQ(CellsIn(',', {"$1,234.50", "-$2", "$-3", "4", " $ -   "}),
            "1234.5 -2 -3 4 0");
  EXPECT_EQ(CellsIn(';', {"1,5\u00a0€", "−2 €", "3- €"}), "1.5 -2 -3");
  EXPECT_THAT(CellsIn(',', {"(2.5)", "$(3)"}),
              IsWarned("-2.5 -3", "as negative"));
  EXPECT_THAT(CellsIn(';', {"12,5 %", "3%"}),
              IsWarned("12.5 3", "not divided by 100"));
  EXPECT_THAT(CellsIn(',', {"0.5", "12%"}), IsRefusal("another unit"));
  EXPECT_THAT(CellsIn(',', {"$1", "2", "£3"}), IsRefusal("another unit"));
}

TEST(NumberReaderTest, CountsMissingValuesWhereverTheyAre) {
  EXPECT_EQ(CellsIn(',', {"", "N/A", "3", "#DIV/0!", "-", "NULL", "4"}),
            "3 4; left out 5 missing values, such as 'N/A'");
  EXPECT_THAT(NumbersIn("n,v\na,timeout\nb,3\n", "2"),
              IsWarned("3", "'timeout'"));
  EXPECT_THAT(NumbersIn("n;v;w\na;NA;1,5\nb;3;2\n", "2"),
              IsWarned("3", "1 missing"));
  EXPECT_THAT(NumbersIn("#N/A\n1\nNA\n", {}), IsWarned("1", "2 missing"));
}

TEST(NumberReaderTest, AQuoteOpensOnlyAtTheStartOfACell) {
  for (const char* text : {"name,lat\n5\" disk,2\n3\" disk,4\n",
                           "name,lat\n\"5\"\" disk\",2\n3\"\",4\n",
                           "size (\"),lat\n\"a\"\"\n,9\",2\n\"Big\" disk,4\n",
                           "\"two\nlines\";lat\na\"b;2\nc\";4\n",
                           "\"my name\" lat\n\"a b\" 2\nc 4\n"}) {
    EXPECT_EQ(NumbersIn(text), "2 4") << text;
    EXPECT_EQ(NumbersIn(AsPowerShellSaves(text), "2"), "2 4") << text;
  }
  EXPECT_THAT(NumbersIn("name,lat\n\"a,2\n\"b,4\n"),
              IsRefusal("line 2: a quote is not closed"));
}

TEST(NumberReaderTest, FindsTheTableAndItsSeparator) {
  for (const char* text :
       {"sep=;\na,b;lat\nx;1,5\ny;2\n", "\"sep=:\"\na:lat\nx:1.5\ny:2\n",
        "| a | lat |\n|---|--:|\n| x | 1.5 |\n| y | 2 |\n",
        "a lat\n1,25 1,5\n3,5 2\n", "a,lat\nx,1.5\na,lat\ny,2\n",
        "Results for lat\na,lat\nx,1.5\ny,2\n",
        "Report,\n,\na,lat\nx,1.5\ny,2\n",
        "```\na, lat \nx, 1.5\ny, 2\n```\n"}) {
    EXPECT_EQ(NumbersIn(text), "1.5 2") << text;
    EXPECT_EQ(NumbersIn(text, "2"), "1.5 2") << text;
  }
  EXPECT_EQ(NumbersIn("a,\"Mean\n lat\"\nx,1\n", "mean lat"), "1");
  EXPECT_EQ(NumbersIn("# a lat\n1 2\n"), "2");
  EXPECT_EQ(NumbersIn("n,2023,2024\nx,1,2\n", "2024"), "2");
  EXPECT_THAT(NumbersIn("n,2023,2024\nx,1,2\n", "2"),
              IsWarned("2023 1", "may hold headings"));
  EXPECT_EQ(NumbersIn("lat\n1,234.5\n1 200\n"), "1234.5 1200");
  EXPECT_THAT(NumbersIn("lat\n1,5\n", "1"), IsRefusal("ambiguous"));
  EXPECT_EQ(NumbersIn("1,5\n2\n", "1", DecimalMark::kComma), "1.5 2");
}

TEST(NumberReaderTest, ReadsAlignedHeadingsOfSeveralWordsOrRefuses) {
  EXPECT_EQ(NumbersIn("model name  lat  mem\nx  1  2 \ny 3 4\n"), "1 3");
  EXPECT_EQ(NumbersIn("name    lat ms\nnet 50  1\nb       3\n", "lat ms"),
            "1 3");
  EXPECT_THAT(NumbersIn("model name lat mem\nx 1 2\n"), IsRefusal("3 cells"));
  EXPECT_THAT(NumbersIn("a  lat  mem\nx       2\n"), IsRefusal("2 cells"));
  EXPECT_THAT(NumbersIn("   lat  mem use\n0    1        2\n"),
              IsRefusal("several words"));
  EXPECT_THAT(NumbersIn("a b  lat  c\nx  1  2 3\n"), IsRefusal("'2' or '1'"));
}

TEST(NumberReaderTest, LeavesOutATotalOnlyIfLabelAndValueAgree) {
  for (const char* row : {"Total,6", "Grand Total,6.01", "Summe:,6",
                          "Average,2", ",6", "Total,6\nMean,2"}) {
    EXPECT_THAT(NumbersIn(std::string("n,lat\na,1\nb,1\nc,4\n") + row),
                IsWarned("1 1 4", "left out line 5"))
        << row;
  }
  EXPECT_THAT(
      NumbersIn("n,lat\na,1\na,2\na Total,3\nb,5\nb Total,5\nTotal,8\n"),
      IsWarned("1 2 5", "line 4 and 2 later rows"));
  EXPECT_THAT(NumbersIn("n;lat;r\na;900;0,5\nb;1.200;1\nGesamt;2.100;1\n"),
              IsWarned("900 1200", "left out line 4"));
  EXPECT_THAT(NumbersIn("op,lat\nADD,1\nMUL,2\nSUM,7\n"),
              IsWarned("1 2 7", "counted line 4"));
  EXPECT_THAT(NumbersIn("lat\n1\n2\n4\n7\n"),
              IsWarned("1 2 4 7", "counted line 5"));
  EXPECT_EQ(NumbersIn("n,lat\na,1\nb,2\ntotal_loss,3\n"), "1 2 3");
}

TEST(NumberReaderTest, ReadsASavedColumnAsAListOrSaysWhyNot) {
  EXPECT_EQ(NumbersIn("\"1,234.5\"\n\"2 000\"\n$3\n4 $\n", {}),
            "1234.5 2000 3 4");
  EXPECT_EQ(NumbersIn("1,2,3\n100,200,300\n", {}), "1 2 3 100 200 300");
  EXPECT_EQ(NumbersIn("[1.200, 3]", {}), "1.2 3");
  EXPECT_THAT(NumbersIn("1 234\n", {}), IsWarned("1 234", "several numbers"));
  EXPECT_THAT(NumbersIn("1,234,567\n", {}),
              IsWarned("1 234 567", "several numbers"));
  EXPECT_THAT(NumbersIn("2,000,000\n", {}),
              IsRefusal("separators of thousands"));
  EXPECT_THAT(NumbersIn("3\n1.200\n15.000\n", {}), IsRefusal("ambiguous"));
  EXPECT_THAT(NumbersIn("1 - 2\n", {}), IsRefusal("'-' is not a number"));
}

}  // namespace
}  // namespace toco_log::test
