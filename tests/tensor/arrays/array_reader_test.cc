#include "libtoco_log/tensor/array_reader.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/src/tensor/array_layout.h"
#include "libtoco_log/tables/number_options.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"
#include "tests/support/zip_builder.h"

namespace toco_log::test {
namespace {

std::string Npy(const std::string& dictionary, std::string_view data) {
  std::string file("\x93NUMPY\1\0", 8);
  AppendElement<uint16_t>(dictionary.size(), file);
  return file + dictionary + std::string(data);
}

std::string Safetensors(const std::string& json, const std::string& data) {
  std::string file;
  AppendElement<uint64_t>(json.size(), file);
  return file + json + data;
}

// "name: 1 2 " for each array, and then any warning or error.
std::string ArraysIn(const std::string& content,
                     ArrayReadOptions options = {}) {
  const TempDir dir;
  std::string text;
  ElementType type = ElementType::kUnknown;
  options.warn = [&](const std::string& warning) { text += warning; };
  const absl::Status status = ReadArrays(
      dir.Write("f", content), options,
      {.begin =
           [&](const ArrayInfo& info) {
             if (!info.name.empty()) text += info.name + ": ";
             return IsReal(type = info.type);
           },
       .elements =
           [&](std::string_view bytes) {
             for (size_t index = 0;
                  index < bytes.size() * 8 / ElementBits(type); ++index)
               text += fmt::format("{} ", RealAt(type, bytes, index));
             return absl::OkStatus();
           }});
  return status.ok() ? text : ErrorOf(status);
}

std::string ColumnIn(const std::string& content, const char* column,
                     std::optional<DecimalMark> decimal = {}) {
  ArrayReadOptions options;
  if (column != nullptr) options.text.column = column;
  options.text.decimal = decimal;
  return ArraysIn(content, options);
}

using testing::HasSubstr;

TEST(ArrayReaderTest, WidensSmallFloats) {
  const auto real = [](ElementType type, uint16_t pattern) {
    return RealAt(type, BytesOf<uint16_t>({&pattern, 1}), 0);
  };
  EXPECT_EQ(real(ElementType::kFloat16, 0x7bff), 65504);
  EXPECT_EQ(real(ElementType::kFloat16, 0x8001), -0x1p-24);
  EXPECT_EQ(real(ElementType::kFloat16, 0xfc00), -HUGE_VAL);
  EXPECT_EQ(real(ElementType::kBfloat16, 0x3fc0), 1.5);
  EXPECT_EQ(real(ElementType::kFloat8E4M3Fn, 0x7e), 448);
  EXPECT_TRUE(std::isnan(real(ElementType::kFloat8E4M3Fn, 0xff)));
  EXPECT_EQ(real(ElementType::kFloat8E5M2, 0x7b), 57344);
}

TEST(ArrayReaderTest, ReadsNpyAndRefusesItAtEveryShorterLength) {
  const std::string file =
      Npy("{'descr': '>i2', 'fortran_order': False, 'shape': (2L,), }\n",
          "\1\2\xff\xfe");
  EXPECT_EQ(ArraysIn(file), "258 -2 ");
  for (size_t size = 6; size < file.size(); ++size)
    EXPECT_THAT(ArraysIn(file.substr(0, size)), HasSubstr("cut short"));
  EXPECT_THAT(ArraysIn(file + file), HasSubstr("more bytes follow"));
  EXPECT_THAT(ArraysIn(Npy("{'descr':'<f4','fortran_order':False,'shape':("
                           "9999999999,9999999999)}",
                           "")),
              HasSubstr("is not possible"));
  EXPECT_EQ(
      ArraysIn(MakeZip({{"a.npy", file}, {"b/c.npy", file, /*deflate=*/true}})),
      "a: 258 -2 b/c: 258 -2 ");
  EXPECT_THAT(ArraysIn(MakeZip({{"data.pkl", "x"}})),
              HasSubstr("not a .npz file"));
}

TEST(ArrayReaderTest, GivesNumPysIndexInEitherOrder) {
  ArrayInfo info;
  info.shape = {2, 3};
  EXPECT_EQ(info.DescribeIndex(1), "1 ([0,1])");
  info.is_column_major = true;
  EXPECT_EQ(info.DescribeIndex(1), "3 ([1,0])");
}

TEST(ArrayReaderTest, ReadsSafetensorsInTheOrderOfTheFile) {
  const std::string header =
      R"({"__metadata__":{"a":"b"},"a":{"dtype":"I8","shape":[2],"data_offsets":[3,5]},)"
      R"("e":{"dtype":"F32","shape":[0],"data_offsets":[3,3]},"n":{"dtype":"F4","shape":[2],"data_offsets":[2,3]},)"
      R"("z":{"dtype":"BF16","shape":[],"data_offsets":[0,2]}})";
  EXPECT_EQ(ArraysIn(Safetensors(header, "\xc0\x3f?\1\xff")),
            "z: 1.5 n: e: a: 1 -1 ");
  EXPECT_THAT(ArraysIn(Safetensors(header, "\xc0\x3f?\1")),
              HasSubstr("a has 1 of its 2 bytes"));
  EXPECT_THAT(
      ArraysIn(Safetensors(
          R"({"a":{"dtype":"I8","shape":[2],"data_offsets":[1,3]}})", "abc")),
      HasSubstr("leaves a gap"));
  EXPECT_THAT(
      ArraysIn(Safetensors(
          R"({"a":{"dtype":"I8","shape":[9],"data_offsets":[0,3]}})", "abc")),
      HasSubstr("its shape needs 9"));
  EXPECT_THAT(ArraysIn(Safetensors(R"({"a":5})", "")),
              HasSubstr("needs a dtype"));
}

TEST(ArrayReaderTest, ASafetensorsHeaderMayHaveBlanksAnywhere) {
  const std::string entry =
      R"("a":{"dtype":"I8","shape":[1],"data_offsets":[0,1]}})";
  for (const std::string& start : std::vector<std::string>{
           " {", "\r\n\t{\n  ", "{ ", std::string(5000, ' ') + "{"})
    EXPECT_EQ(ArraysIn(Safetensors(start + entry + "  ", "\7")), "a: 7 ");
}

TEST(ArrayReaderTest, ReadsListsAsPeopleWriteThem) {
  for (const char* text : {"1.5\n-2\n3e2", "1.5, -2,\t+300",
                           "[[1.5,-2],\n [300]]", "# a, b\n1.5 -2 # c\n\n300\n",
                           "1,5;-2;300", "\"1,5\"\n\"-2\"\n300\n,,\n"}) {
    EXPECT_EQ(ArraysIn(text), "1.5 -2 300 ") << text;
    EXPECT_EQ(ArraysIn(AsPowerShellSaves(text)), "1.5 -2 300 ") << text;
  }
  EXPECT_EQ(ArraysIn("1e999 -1e-999 nan"), "inf -0 nan ");
  EXPECT_THAT(ArraysIn("Run of May\nloss\n1\n2\n"),
              HasSubstr("'Run of May / loss' is taken for a heading"));
  EXPECT_THAT(ArraysIn("1\n2x\n"), HasSubstr("line 2: '2x' is not a number"));
  EXPECT_THAT(ArraysIn("a,b\n1,2\n"),
              HasSubstr("pick a column with the option 'column'"));
  EXPECT_THAT(ArraysIn("name,b\nx,2\n"), HasSubstr("give the option 'column'"));
  std::string line;
  for (int index = 0; index < 100'000; ++index) line += "12,";
  EXPECT_EQ(ArraysIn(line + "1,2").size(), 300'004);
}

TEST(ArrayReaderTest, NamesAnAmbiguousComma) {
  for (const char* text : {"1,5\n", "1,234.5\n", "\"1,234\"\n"})
    EXPECT_THAT(ArraysIn(text), HasSubstr("is ambiguous")) << text;
  EXPECT_EQ(ColumnIn("1,5\n", nullptr, DecimalMark::kComma), "1.5 ");
  EXPECT_EQ(ColumnIn("1,5\n\"1,234\"", nullptr, DecimalMark::kPoint),
            "1 5 1234 ");
  EXPECT_THAT(ArraysIn("1.234;2,5"), HasSubstr("may mark thousands"));
}

TEST(ArrayReaderTest, ReadsAColumnAsSpreadsheetsSaveIt) {
  for (const char* text :
       {"a,loss\nx,1.5\n\"y,\nz\",2\n",
        "Report, May\n\na;LOSS;\n1;1,5;\n;;\n2;2;\n", "a\tloss\n1\t1,5\n2\t2\n",
        "a  loss\n1  1.5\n2 2\n"}) {
    EXPECT_EQ(ColumnIn(text, "loss"), "1.5 2 ") << text;
    EXPECT_EQ(ColumnIn(AsPowerShellSaves(text), "2"), "1.5 2 ") << text;
  }
  EXPECT_THAT(ColumnIn("a,b\n1,\n2,3\n", "b"),
              HasSubstr("left out 1 empty cell"));
  EXPECT_THAT(ColumnIn("a,b\nx,1\nTotal,1\n", "b"),
              HasSubstr("looks like a total"));
  EXPECT_THAT(ColumnIn("a,b\n", "b"), HasSubstr("it has no numbers"));
  EXPECT_THAT(ArraysIn("1\n(2.5)\n"), HasSubstr("'(2.5)' is not a number"));
  EXPECT_THAT(ColumnIn("a,b\n1,2,5\n", "b"),
              HasSubstr("line 2: 3 cells, where the first row has 2"));
  EXPECT_THAT(ColumnIn("a,b\n1,2\n", "c"),
              HasSubstr("no row has the column 'c'; the first is: a,b"));
  EXPECT_THAT(ColumnIn("\n", "c"), HasSubstr("it has no rows"));
  EXPECT_THAT(ColumnIn("b,b\n1,2\n", "b"), HasSubstr("two columns"));
  EXPECT_THAT(ColumnIn("a,b\n\"1,2\n", "b"),
              HasSubstr("a quote is not closed"));
}

}  // namespace
}  // namespace toco_log::test
