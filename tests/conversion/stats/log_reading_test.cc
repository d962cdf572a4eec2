#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/src/conversion/stats/log_scanners.h"
#include "libtoco_log/src/conversion/stats/statistics.h"
#include "libtoco_log/src/io/archive/gzip.h"
#include "libtoco_log/src/io/text/json.h"
#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::array kEncodings = {ProtoEncoding::kBinary, ProtoEncoding::kText,
                                   ProtoEncoding::kJson};

std::string RandomText(std::mt19937& random) {
  constexpr std::array kParts = {"Erf", "[1,8]::", "\"", "\\", "'", "\n",
                                 "<",   "é",       "卷", "{",  " ", "\x01"};
  std::string text;
  for (size_t count = random() % 8 == 0 ? 80 : random() % 4; count > 0; --count)
    text += kParts.at(random() % kParts.size());
  return text;
}

TocoConversionLog RandomLog(std::mt19937& random) {
  TocoConversionLog log;
  for (size_t count = random() % 4; count > 0; --count) {
    log.add_op_list(RandomText(random));
    log.add_op_signatures(RandomText(random));
    log.add_input_tensor_types("float");
    for (auto* ops : {log.mutable_built_in_ops(), log.mutable_select_ops(),
                      log.mutable_custom_ops()})
      (*ops)[fmt::format("Opé{}", random() % 9)] =
          static_cast<int32_t>(random() % 300);
  }
  log.set_log_generation_ts(static_cast<int64_t>(random() << (random() % 24)));
  log.set_model_size(log.op_list_size());
  log.set_tf_lite_version(RandomText(random));
  log.set_os_version(RandomText(random));
  log.set_model_hash(RandomText(random));
  log.set_toco_err_logs(RandomText(random));
  return log;
}

TEST(LogScannersTest, TakeWhatProtobufPrintsAndAgreeWithItsParsers) {
  const auto compare =
      std::ranges::find(FuzzTargets(), "conversion_logs", &FuzzTarget::name)
          ->run;
  const std::array scanners = {ScanWireLog, ScanTextLog, ScanJsonLog};
  std::mt19937 random = SeededRandom();
  for (size_t round = 0; round < 150; ++round) {
    const std::string bytes =
        *EncodeProto(RandomLog(random), kEncodings.at(round % 3));
    // NOLINTNEXTLINE(misc-const-correctness): the scanner fills it.
    TocoConversionLog log;
    EXPECT_TRUE(scanners.at(round % 3)(bytes, log)) << bytes;
    EXPECT_NO_THROW(compare(bytes)) << bytes;
    for (int damage = 0; damage < 10; ++damage) {
      const std::string damaged = WithFlippedBytes(bytes, random);
      EXPECT_NO_THROW(compare(damaged)) << damaged;
    }
  }
}

class LogReadingTest : public testing::Test {
 protected:
  // A failure of sample.tflite, with one select op.
  static std::string Log(std::string_view extension) {
    return ReadFile(SourcePath(
        fmt::format("tests/fuzz/inputs/conversion_logs/log.{}", extension)));
  }

  // Of a folder with only that file.
  static ConversionStatistics Read(std::string_view content,
                                   std::string_view name = "file") {
    const TempDir folder;
    folder.Write(name, content);
    ConversionStatistics read =
        *CollectStatistics(std::array{folder.Path()}, {});
    for (std::string& cause : read.unread_causes)
      cause.erase(0, cause.find(": ") + 2);
    return read;
  }

  static void ExpectLogs(std::string_view content, uint64_t count) {
    SCOPED_TRACE(content.substr(0, 200));
    const ConversionStatistics read = Read(content);
    EXPECT_THAT(read.unread_causes, testing::IsEmpty());
    EXPECT_EQ(read.total.logs, count);
    EXPECT_EQ(read.total.Of(Measure::kBlockingOp, "GELU"), count);
    EXPECT_EQ(read.total.Of(Measure::kSelectOp, "Erf"), count);
  }
};

TEST_F(LogReadingTest, EachEncodingIsReadAloneInARowAndGzipped) {
  for (const char* extension : {"pb", "pbtxt", "json"}) {
    std::string many;
    for (int count = 0; count < 700; ++count) many += Log(extension);
    ASSERT_GT(many.size(), 256 << 10);
    ExpectLogs(Log(extension), 1);
    ExpectLogs(many, 700);
    ExpectLogs(*Gzip(many), 700);
    const ConversionStatistics cut = Read(Gzip(many)->substr(0, 900));
    EXPECT_THAT(cut.unread_causes,
                testing::Contains(HasSubstr("compressed file")));
  }
}

TEST_F(LogReadingTest, LogsAreFoundInOtherOutput) {
  const std::string json = Log("json");
  const std::string line = json.substr(0, json.size() - 1);
  const std::string output =
      "Epoch 1\b\b\b{\n{\"os_version\":\"14\",\"device\":1}\n"
      "{\"select_ops\":[\"Erf\"]} {\"model_size\":3}\nop_list: ['Add']\n"
      "+ jq .log_generation_ts {\"op_list\", \"a\"}\n"
      "2026-03-29T10:00:00Z job {1} \x1b[32m" +
      line + "\x1b[0m done\r\n" + Json::parse(json).dump(2) + "\n" +
      Log("pbtxt") + R"({"step":1,"logs":[)" + line + "," + line + "]}";
  ExpectLogs(output, 5);
  ExpectLogs("\xEF\xBB\xBF" + output, 5);
}

TEST_F(LogReadingTest, WhatOnlyProtobufParsesIsReadToo) {
  const std::string text =
      "# By hand\ntoco_err_logs: 'Didn\\'t find op for builtin opcode '\n"
      "  \"'GELU'\" select_ops <value: 0x1, key: 'Erf'> op_list: ['Erf']\n";
  ExpectLogs(text, 1);
  ExpectLogs(AsPowerShellSaves(text), 1);
  ExpectLogs(AsPowerShellSaves("a\n" + Log("pbtxt") + Log("pbtxt")), 2);
  ExpectLogs(R"(a {"selectOps": {"\u0045rf": 1.0}, "osVersion": null,)"
             R"( "tocoErrLogs": "Didn't find op for builtin opcode 'GELU'"} b)",
             1);
}

TEST_F(LogReadingTest, ALogThatIsCutAnywhereIsSaidAndNotCounted) {
  TocoConversionLog failure;
  failure.set_log_generation_ts(1774742400000000);
  failure.set_model_size(0);
  for (std::string* field :
       {failure.mutable_tf_lite_version(), failure.mutable_model_hash()})
    field->clear();
  failure.set_os_version("Linux;OSVer=6.1;");
  failure.set_toco_err_logs("Custom ops: Mine");
  TocoConversionLog model;
  ASSERT_TRUE(model.ParseFromString(Log("pb")));
  const TempDir folder;
  for (const TocoConversionLog& log : {failure, model}) {
    for (const ProtoEncoding encoding : kEncodings) {
      const std::string whole = *EncodeProto(log, encoding);
      // The last line end is not needed.
      const size_t needed = whole.size() - (whole.ends_with('\n') ? 1 : 0);
      const std::string path = folder.Write("a.pb", whole);
      for (size_t size = needed; size-- > 0;) {
        std::filesystem::resize_file(path, size);
        const ConversionStatistics read = *CollectStatistics({&path, 1}, {});
        ASSERT_EQ(read.total.logs, 0) << whole.substr(0, size);
        ASSERT_EQ(read.unread, 1) << whole.substr(0, size);
        ASSERT_TRUE(read.is_only_damage);
      }
    }
  }
}

TEST_F(LogReadingTest, ADamagedLogHidesNoOther) {
  for (const char* extension : {"pbtxt", "json"}) {
    const std::string log = Log(extension);
    for (size_t size = 12; size + 2 < log.size(); size += 11) {
      // Nothing tells a cut between two ops from a longer list.
      if (size < log.find("\nbuilt_in_ops") + 14 && log.front() != '{' &&
          std::count(log.data(), &log[size], '"') % 2 == 0)
        continue;
      const ConversionStatistics read =
          Read("start\n" + log.substr(0, size) + "\n" + log + log);
      ASSERT_EQ(read.total.logs, 2) << log.substr(0, size);
      ASSERT_THAT(read.unread_causes, ElementsAre(StartsWith("line 2: ")));
    }
  }
}

TEST_F(LogReadingTest, ALogInAFormThatIsNotReadIsSaid) {
  const std::string json = Log("json");
  std::string without_mark = AsPowerShellSaves(Log("pbtxt"));
  without_mark.erase(0, 2);
  for (const std::string& content : std::vector<std::string>{
           Json(json).dump(), json.substr(30), "{\"job\":1," + json.substr(1),
           json.substr(0, json.size() - 2) + ",\"job\":1}",
           "job log_generation_ts: 1774742400000000\n",
           "a\n" + Log("pbtxt").substr(Log("pbtxt").find("op_signatures")),
           without_mark, "\xff" + Log("pb").substr(1),
           Log("pb").replace(3, 1, "\xff")}) {
    const ConversionStatistics read = Read(content);
    EXPECT_EQ(read.total.logs, 0) << content;
    EXPECT_EQ(read.unread, 1) << content;
  }
}

TEST_F(LogReadingTest, OtherFilesAreSkipped) {
  for (const std::string& content : std::vector<std::string>{
           SampleModel(), *Gzip(SampleModel()), "@echo off\n",
           "\n\nHello world\n", "model_size: 3\nname: a\n",
           "item {\n  id: 1\n}\n",
           ReadFile(SourcePath("tests/data/audit.jsonl")),
           ReadFile(SourcePath("tests/data/loop/saved_model.pb")),
           ReadFile(SourcePath("tests/fuzz/inputs/graph/frozen.pb"))}) {
    const ConversionStatistics read = Read(content, "other.pb");
    EXPECT_EQ(read.total.logs + read.unread, 0) << content;
    EXPECT_EQ(read.skipped, 1);
  }
}

}  // namespace
}  // namespace toco_log::test
