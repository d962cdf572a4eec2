#include <gmock/gmock.h>

#include <random>
#include <string>

#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/conversion/log_reader.h"
#include "libtoco_log/conversion/log_writer.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

using enum ProtoEncoding;

// Every field is set, and names need every kind of escape.
TocoConversionLog AwkwardLog() {
  TocoConversionLog log = ValueOf(MakeConversionLog(
      ValueOf(LoadModel(SourcePath("tests/data/sample.tflite")))));
  std::string awkward = "é卷😀";
  for (char byte = 0; byte < 127; ++byte) awkward += byte;
  log.add_op_list(awkward);
  (*log.mutable_custom_ops())[awkward] = -1;
  (*log.mutable_custom_ops())[""] = 0;
  log.set_toco_err_logs(awkward);
  return log;
}

std::string Encoded(const TocoConversionLog& log, ProtoEncoding encoding) {
  return ValueOf(EncodeConversionLog(log, encoding));
}

TEST(LogEncodingTest, TextEqualsWhatProtobufPrints) {
  for (const TocoConversionLog& log : {AwkwardLog(), TocoConversionLog()}) {
    EXPECT_EQ(Encoded(log, kText), ValueOf(EncodeProto(log, kText)));
  }
  EXPECT_EQ(TocoConversionLog::descriptor()->field_count(), 13);
}

TEST(LogEncodingTest, EachEncodingIsRecognisedAndLosesNothing) {
  const TocoConversionLog log = AwkwardLog();
  for (const ProtoEncoding encoding : {kText, kBinary, kJson}) {
    const TocoConversionLog read =
        ValueOf(ParseConversionLog(Encoded(log, encoding)));
    EXPECT_EQ(Encoded(read, kBinary), Encoded(log, kBinary));
  }
}

TEST(LogEncodingTest, JsonIsOneLineWithSortedKeysAndEmptyFields) {
  TocoConversionLog log;
  for (const char* op : {"d", "b", "e", "a", "c"}) {
    (*log.mutable_select_ops())[op] = 1;
  }
  const std::string json = Encoded(log, kJson);
  EXPECT_THAT(json, testing::HasSubstr(
                        R"("select_ops":{"a":1,"b":1,"c":1,"d":1,"e":1})"));
  EXPECT_THAT(json, testing::HasSubstr(R"("op_list":[])"));
  EXPECT_EQ(json.find('\n'), json.size() - 1);
}

TEST(LogEncodingTest, ReadsWhatWindowsSaved) {
  for (const std::string text :
       {"op_list: \"ADD\"\n\n", "{\n  \"opList\": [\"ADD\"]\n}\n\n"}) {
    for (const std::string& saved :
         {AsPowerShellSaves(text), "\xEF\xBB\xBF" + text}) {
      EXPECT_THAT(ValueOf(ParseConversionLog(saved)).op_list(),
                  testing::ElementsAre("ADD"));
    }
  }
}

TEST(LogEncodingTest, ReadsABinaryLogThatLooksLikeText) {
  EXPECT_THAT(ValueOf(ParseConversionLog("\n\nLEAKY_RELU")).op_list(),
              testing::ElementsAre("LEAKY_RELU"));
}

TEST(LogEncodingTest, RefusesWhatIsNotALog) {
  EXPECT_ERROR(ParseConversionLog(""), "an empty file");
  EXPECT_ERROR(ParseConversionLog("\n\n"), "no fields");
  EXPECT_ERROR(ParseConversionLog(SampleModel()), "a .tflite model");
  EXPECT_ERROR(ParseConversionLog("model_size: 1\nsize: 2"), "line 2, column");
  EXPECT_ERROR(ParseConversionLog(R"({"size": 2})"), "bad JSON");
  EXPECT_ERROR(ParseConversionLog("\x0a\x01\xff"), "not UTF-8");
  EXPECT_ERROR(ParseConversionLog("\x78\x01"), "field 15");
  EXPECT_ERROR(ParseConversionLog("\x0a\x08\x0a\x01x\x12\x03Sin"), "GraphDef");
}

TEST(LogEncodingTest, ACutLogIsRefusedOrLooksCut) {
  TocoConversionLog log = AwkwardLog();
  // The last field alone can go unnoticed, since TOCO omits it too.
  log.clear_toco_err_logs();
  for (const ProtoEncoding encoding : {kText, kBinary, kJson}) {
    const std::string whole = Encoded(log, encoding);
    for (size_t size = 0; size + 1 < whole.size(); ++size) {
      const auto read = ParseConversionLog(whole.substr(0, size));
      EXPECT_TRUE(!read.ok() || LooksCutShort(*read)) << size;
    }
    EXPECT_FALSE(LooksCutShort(ValueOf(ParseConversionLog(whole))));
  }
}

TEST(LogEncodingTest, WhatIsReadAfterFlipsCanBeWrittenAgain) {
  std::mt19937 random = SeededRandom();
  const std::string whole = Encoded(AwkwardLog(), kBinary);
  int read = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const auto log = ParseConversionLog(WithFlippedBytes(whole, random));
    if (!log.ok()) continue;
    ++read;
    EXPECT_OK(ParseConversionLog(Encoded(*log, kJson)));
  }
  EXPECT_GT(read, 0);
}

}  // namespace
}  // namespace toco_log::test
