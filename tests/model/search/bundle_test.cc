#include <gmock/gmock.h>

#include <cstring>
#include <random>
#include <string>

#include "tests/support/container_builders.h"
#include "tests/support/files.h"
#include "tests/support/graph_text.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"
#include "tests/support/zip_builder.h"

namespace toco_log::test {
namespace {

// The bytes of the model that `member` picks in a file.
absl::StatusOr<std::string> ModelIn(std::string_view content,
                                    const std::string& member = "") {
  LoadOptions options;
  options.member = member;
  const absl::StatusOr<LoadedModel> loaded = LoadContent(content, options);
  if (!loaded.ok()) return loaded.status();
  return std::string(loaded->file.view());
}

class BundleTest : public testing::Test {
 protected:
  const std::string sample = SampleModel();
  const std::string small = TfliteBuilder::Small().Build();
  const std::string inner = MakeZip({{"a.tflite", small}, {"b.bin", small}});
  const std::string bundle = MakeZip({{"labels.tflite", "cat\ndog"},
                                      {"models/a.tflite", sample, true},
                                      {"inner.task", inner}},
                                     std::string(2, '\0'));

  absl::StatusOr<std::string> Extract(const std::string& member) const {
    return ModelIn(bundle, member);
  }
};

TEST_F(BundleTest, ListsModelsByContent) {
  EXPECT_ERROR(
      Extract(""),
      "with the option 'member': inner.task!a.tflite, inner.task!b.bin, "
      "models/a.tflite");
}

TEST_F(BundleTest, TakesAWholeNameOrOneThatIsNotAmbiguous) {
  EXPECT_EQ(ValueOf(Extract("models/a.tflite")), sample);
  EXPECT_EQ(ValueOf(Extract("inner.task!a.tflite")), small);
  EXPECT_EQ(ValueOf(Extract("b.bin")), small);
  EXPECT_ERROR(Extract("a.tflite"), "names several models in the bundle");
  EXPECT_ERROR(Extract(".bin"), "no model '.bin'; it has: inner.task!a.tflite");
}

TEST_F(BundleTest, NamesAZipThatIsSomethingElse) {
  EXPECT_ERROR(ModelIn(MakeZip({})),
               "no .tflite model or TensorFlow graph in it");
  EXPECT_ERROR(ModelIn(MakeZip({{"model.weights.h5", "."}})), "model.export(");
  EXPECT_ERROR(ModelIn(MakeZip({{"m/data.pkl", "."}})), "PyTorch");
  EXPECT_ERROR(ModelIn(MakeZip({{"m/saved_model.pb", ""}})),
               "m/saved_model.pb: an empty file");
}

TEST_F(BundleTest, TheOnlyModelNeedsNoName) {
  const std::string graph = Wire(Nodes("x Placeholder\ny Relu x"));
  EXPECT_EQ(
      ValueOf(ModelIn(MakeZip({{"readme", "text"}, {"graph", graph, true}}))),
      graph);
}

TEST_F(BundleTest, RefusesABundleCutAtAnyLength) {
  for (size_t size = 6; size < bundle.size(); size += 7)
    EXPECT_ERROR(ModelIn(bundle.substr(0, size), "models/a.tflite"),
                 "cut short")
        << size;
}

TEST_F(BundleTest, FlippedBytesNeverChangeTheModel) {
  std::mt19937 random = SeededRandom();
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const absl::StatusOr<std::string> file =
        ModelIn(WithFlippedBytes(bundle, random), "models/a.tflite");
    if (file.ok()) {
      EXPECT_EQ(*file, sample);
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST_F(BundleTest, LimitsNesting) {
  std::string nested = small;
  for (int depth = 0; depth < 8; ++depth) nested = MakeZip({{"n", nested}});
  EXPECT_OK(ModelIn(nested, "n"));
  EXPECT_ERROR(ModelIn(MakeZip({{"n", nested}})), "nested past the limit of 8");
}

TEST_F(BundleTest, ALiteRtLmSectionIsNamedByItsTypeOrIndex) {
  const std::string file = MakeLiteRtLm(
      {{"tokens", "", 4}, {sample, "decode"}, {small}, {small, "decode"}});
  EXPECT_ERROR(ModelIn(file), "'member': decode, decode_3, section_2");
  EXPECT_EQ(ValueOf(ModelIn(file, "decode")), sample);
  EXPECT_EQ(ValueOf(ModelIn(file, "section_2")), small);
}

TEST_F(BundleTest, ADamagedLiteRtLmFileIsRefused) {
  std::string file = MakeLiteRtLm({{small}});
  for (size_t size = 8; size < 1024 + small.size(); size += 5)
    EXPECT_ERROR(ModelIn(file.substr(0, size)), "cut short") << size;
  EXPECT_ERROR(ModelIn(MakeLiteRtLm({{"not a model at all", "decode"}})),
               "decode: a text file");
  EXPECT_ERROR(ModelIn(MakeLiteRtLm({{"tokens", "", 4}})), "no .tflite model");
  file[8] = 2;
  EXPECT_ERROR(ModelIn(file), "of version 2");
}

TEST_F(BundleTest, ACArrayIsReadInEverySpelling) {
  const std::string hex = CElements(small, "{:#x},");
  const std::string escapes = CElements(small, "\\x{:02x}");
  for (const std::string& source : {
           "unsigned char m[] = {\n" + CElements(small, "  0x{:02x},\r\n") +
               "};\nint m_len = 1;",
           "alignas(16) const unsigned char m[9] DATA_ALIGN_ATTRIBUTE = {" +
               hex + "};",
           "/* it's { */ #include \"a.h\"\nconst uint8_t m[] "
           "__attribute__((aligned(8))) = {" +
               CElements(small, "{}u, // x\n") + "};",
           "[[gnu::used]] char m[] = {" +
               CElements(small, "(char)0{:o} /* }} */,") + "};",
           "constexpr std::array<uint8_t, 9> m{{" + hex + "}};  // A model.",
           "char m[] = {" + CElements(small, "'\\x{:x}',") + "};",
           "char m[] =\n" + CElements(small, "\"\\{:03o}\"\n") + ";",
           "char m[] = {" + CElements(small, "static_cast<char>({:#x}),") +
               "};",
           "std::byte m[] = {" + CElements(small, "std::byte{{{}}},") + "};",
           "char m[] = {" + CElements(small, "({:#b}),") + "};",
           "char m[] = {\n#pragma pack\n" + hex + "\n};",
           "char m[] = {\n#if WITH_MODEL\n" + hex + "\n#endif\n};",
           "#ifdef A\nchar a[] = {\n#else\nchar m[] = {\n#endif\n" + hex + "};",
           "char m[] =  // NOLINT\n\"" + escapes + "\";",
           "auto* m = (const uint8_t*)\"" + escapes + "\";",
           "std::string_view m(\"" + escapes + "\", 9);",
           "char m[]{\"" + escapes + "\"};",
           AsPowerShellSaves("char m[] = {\n" + hex + "};"),
       }) {
    EXPECT_EQ(ValueOf(ModelIn(source, "m")), small) << source.substr(0, 80);
  }
  EXPECT_EQ(ValueOf(ModelIn(hex)), small);
}

TEST_F(BundleTest, ACArrayMayBeOfWords) {
  const std::string padded =
      small + std::string(8 - (small.size() % 8), '\xff');
  for (const size_t size : {2, 4, 8}) {
    std::string source = "word m[] = {";
    for (size_t at = 0; at < padded.size(); at += size) {
      uint64_t word = 0;
      std::memcpy(&word, &padded[at], size);
      source += std::to_string(word) + "ULL,";
    }
    EXPECT_EQ(ValueOf(ModelIn(source + "};")), padded) << size;
  }
}

TEST_F(BundleTest, ACArrayMayHoldABundle) {
  for (const std::string& packed :
       {MakeZip({{"a", small, true}}), MakeLiteRtLm({{small, "a"}})})
    EXPECT_EQ(ValueOf(ModelIn("char m[] = {" + CElements(packed, "{},") + "};",
                              "m!a")),
              small);
}

TEST_F(BundleTest, OnlyCArraysThatAreModelsCount) {
  const std::string other =
      "int table[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};\nconst char* text = "
      "\"abcdTFL3\";\nbool found = StartsWith(\"\\34\\0\\0\\0TFL3\");\n";
  const std::string first = "char a[] = {" + CElements(small, "{},") + "};\n";
  const std::string second = "char b[] = {" + CElements(sample, "{},") + "};\n";
  EXPECT_ERROR(ModelIn(other + first + second), "'member': a, b");
  EXPECT_EQ(
      ValueOf(ModelIn(other + "// " + first + "/*" + first + "*/" + second)),
      sample);
  EXPECT_ERROR(ModelIn(other), "not a .tflite model");
}

TEST_F(BundleTest, ACArrayThatCannotBeReadIsRefused) {
  const std::string start = "char m[] = {\n" + CElements(small, "{},");
  EXPECT_ERROR(ModelIn(start), "no closing brace");
  EXPECT_ERROR(ModelIn(start + "\nPADDING};"),
               "line 3: the array has an element that is not a plain byte");
  EXPECT_ERROR(ModelIn(start + "256};"), "not a plain byte");
  EXPECT_ERROR(ModelIn(start + "1 + 2};"), "not a plain byte");
}

}  // namespace
}  // namespace toco_log::test
