#include "libtoco_log/capture/record_parser.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_formatter.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "tests/support/files.h"

namespace toco_log::test {
namespace {

constexpr int64_t kArrival = 1'700'000'000'000'000;  // 2023-11-14T22:13:20Z.

std::vector<LogRecord> ParseInPieces(std::string_view bytes,
                                     size_t piece = SIZE_MAX) {
  std::vector<LogRecord> records;
  RecordParser parser(
      [&](const LogRecord& record) { records.push_back(record); });
  for (; !bytes.empty(); bytes.remove_prefix(std::min(piece, bytes.size())))
    parser.Feed(bytes.substr(0, piece), kArrival);
  parser.Finish();
  return records;
}

std::string Formatted(const std::vector<LogRecord>& records,
                      RecordFormat format) {
  RecordFormatter formatter(format);
  std::string text;
  for (const LogRecord& record : records) formatter.Append(record, text);
  return text;
}

// "W:message" for each record. Every split of the bytes has to give the same.
std::vector<std::string> Gists(const std::string& bytes) {
  const std::vector<LogRecord> records = ParseInPieces(bytes);
  for (const size_t piece : {1, 2, 3, 7}) {
    EXPECT_EQ(Formatted(ParseInPieces(bytes, piece), RecordFormat::kJson),
              Formatted(records, RecordFormat::kJson));
  }
  std::vector<std::string> gists;
  gists.reserve(records.size());
  for (const LogRecord& record : records)
    gists.push_back(
        fmt::format("{}:{}", SeverityName(record.severity)[0], record.message));
  return gists;
}

class ScopedZone {
 public:
  explicit ScopedZone(const char* zone) : setting_("TZ", zone) { tzset(); }

 private:
  ScopedSetting setting_;
};

using testing::ElementsAre;

TEST(RecordParserTest, MatchesTheReferenceHoweverTheBytesAreSplit) {
  SKIP_WITHOUT_SHARED();
  const std::vector<std::string> stems =
      SharedStems("reference/native_logs", ".expected.jsonl");
  EXPECT_GE(stems.size(), 3);
  for (const std::string& stem : stems) {
    const std::string log = ReadFile(stem + ".log");
    const std::string expected_text = ReadFile(stem + ".expected.jsonl");
    const std::vector<std::string_view> expected = Split(expected_text, '\n');
    const std::string whole =
        Formatted(ParseInPieces(log), RecordFormat::kJson);
    const std::vector<std::string_view> ours = Split(whole, '\n');
    ASSERT_EQ(ours.size(), expected.size()) << stem;
    for (size_t index = 0; index < ours.size(); ++index) {
      const Json fields = Json::parse(expected[index]);
      for (const auto& [key, value] : fields.items())
        EXPECT_EQ(Json::parse(ours[index])[key], value);
    }
    for (size_t piece = 1; piece < 200; ++piece)
      EXPECT_EQ(Formatted(ParseInPieces(log, piece), RecordFormat::kJson),
                whole);
  }
  for (const char* name :
       {"tf219_conversion.log", "tf219_failed_conversion.log"}) {
    const std::string log =
        ReadFile(SharedPath("reference/native_logs/") + name);
    EXPECT_EQ(Formatted(ParseInPieces(log), RecordFormat::kText), log);
  }
}

TEST(RecordParserTest, ReadsEachFormsFields) {
  const ScopedZone zone("CET-1CEST,M3.5.0,M10.5.0/3");
  const auto fields = [](const std::string& line) {
    return Formatted(ParseInPieces(line), RecordFormat::kJson);
  };
  for (
      const auto& [line, time, rest] :
      std::to_array<std::array<std::string, 3>>({
          {"2021-03-28 03:00:00.014316: W   12345 C:\\a b\\[x].cc:60] ",
           "2021-03-28T03:00:00.014316+02:00",
           R"("WARNING","message":"","file":"C:\\a b\\[x].cc","line":60,"thread":12345)"},
          {"2021-03-28 01:59:59.5: I 3rd/x.cc:1] a:2] b ",
           "2021-03-28T01:59:59.500000+01:00",
           R"("INFO","message":"a:2] b ","file":"3rd/x.cc","line":1)"},
          {"E0000 00:00:1600000000.123456    1234 x.cc:8] m",
           "2020-09-13T14:26:40.123456+02:00",
           R"("ERROR","message":"m","file":"x.cc","line":8,"thread":1234)"},
          {"W1225 10:00:00.123456 140627566475136 x.py:1] m",
           "2022-12-25T10:00:00.123456+01:00",
           R"("WARNING","message":"m","file":"x.py","line":1,"thread":140627566475136)"},
          {"F0229 10:00:00.000000 1 x.cc:1]",
           "2020-02-29T10:00:00.000000+01:00",
           R"("FATAL","message":"","file":"x.cc","line":1,"thread":1)"},
          {"I20231399 16:50:47.536451 2 x.cc:5] m",
           "2023-11-14T23:13:20.000000+01:00",
           R"("INFO","message":"m","file":"x.cc","line":5,"thread":2)"},
          {"ERROR: [x.cc:36] m", "2023-11-14T23:13:20.000000+01:00",
           R"("ERROR","message":"m","file":"x.cc","line":36)"},
          {"CRITICAL:a.b:m: n", "2023-11-14T23:13:20.000000+01:00",
           R"("FATAL","message":"m: n","logger":"a.b")"},
          {"E/tflite  ( 2267): m", "2023-11-14T23:13:20.000000+01:00",
           R"("ERROR","message":"m","logger":"tflite")"},
          {"05-31 10:38:42.607 22206 22207 D tflite  : m",
           "2023-05-31T10:38:42.607000+02:00",
           R"("INFO","message":"m","thread":22207,"logger":"tflite")"},
          {"\x1b[36m(pid=100)\x1b[0m INFO: m",
           "2023-11-14T23:13:20.000000+01:00",
           R"json("INFO","message":"m","prefix":"(pid=100)")json"},
          {"I said step:3] \xff\x01\"", "2023-11-14T23:13:20.000000+01:00",
           R"("UNKNOWN","message":"I said step:3] \\xff\u0001\"")"},
      })) {
    EXPECT_EQ(fields(line),
              fmt::format("{{\"time\":\"{}\",\"severity\":{}}}\n", time, rest));
  }
}

TEST(RecordParserTest, JoinsFurtherLinesButNotTheProgramsErrors) {
  EXPECT_THAT(Gists("a\nb\nINFO: c\n\n\td \r\nINFO: e"),
              ElementsAre("U:a", "U:b", "I:c\n\n\td ", "I:e"));
  EXPECT_THAT(Gists("INFO: a\n\n\n"), ElementsAre("I:a"));
  for (const std::string gist :
       {"E:Error reading x", "E:error: x", "E:java.io.IOException: x",
        "F:Segmentation fault (core dumped)", "F:terminate called after",
        "U:a.py:3: UserWarning: x", "E:loc(\"a\"): error: x",
        "U:<unknown>:0: note: x", "F:LLVM ERROR: x", "E:train.py: error: x",
        "F:bash: line 1: 5 Killed", "U:KeyboardInterrupt",
        "E:Error: saw E0000 00:00:1.1 1 x.cc:1] y"}) {
    EXPECT_THAT(Gists("INFO: a\n" + gist.substr(2) + "\n  b\n"),
                ElementsAre("I:a", gist + "\n  b"));
  }
  const std::string traceback =
      "Traceback (most recent call last):\n  File \"a\"\nValueError: x";
  EXPECT_THAT(Gists("INFO: a\n" + traceback + "\nOSError: y\n"),
              ElementsAre("I:a", "E:" + traceback, "E:OSError: y"));
  EXPECT_THAT(Gists("[rank0]:INFO: a\n[rank0]:b\n[rank1]:c\nweb  | INFO: "
                    "d\nweb  | error: e\n"),
              ElementsAre("I:a\nb", "U:[rank1]:c", "I:d", "E:error: e"));
}

TEST(RecordParserTest, KeepsABarsLastStateAndEveryLogLine) {
  EXPECT_THAT(Gists("INFO: a\n\r1%|\r2%|\r3%|\nb\n"),
              ElementsAre("I:a", "U:3%|", "U:b"));
  EXPECT_THAT(
      Gists("\r1%|\r2%|W0000 00:00:1.1 1 x.cc:1] a\n\r3%|WARNING:absl:b\n"),
      ElementsAre("U:2%|", "W:a", "U:3%|", "W:b"));
  EXPECT_THAT(Gists("1/2 é\b\b\b\b\b\r2/2\b\b\b\n|\b/\b-\n"),
              ElementsAre("U:2/2", "U:-"));
  EXPECT_THAT(Gists("1%|\r   \rINFO: a\rINFO: b\r\r\n2%|\r"),
              ElementsAre("U:1%|", "I:a", "I:b", "U:2%|"));
}

TEST(RecordParserTest, SplitsPastTheCapAndDropsNothing) {
  std::string line = "ERROR: ";
  while (line.size() < 3'000'000) line += "模";
  std::string lines = "ERROR: a";
  while (lines.size() < 3'000'000) lines += "\n" + std::string(99, 'b');
  for (const std::string& input : {line, lines}) {
    std::string joined;
    const std::vector<LogRecord> records = ParseInPieces(input + "\n", 70'001);
    EXPECT_EQ(records.size(), 3);
    EXPECT_GE(records[0].message.size(), 1 << 20);
    for (const LogRecord& record : records) {
      EXPECT_EQ(record.severity, Severity::kError);
      EXPECT_TRUE(IsValidUtf8(record.message));
      joined += record.text + (record.ends_mid_line ? "" : "\n");
    }
    EXPECT_TRUE(joined == input + "\n");
  }
}

TEST(RecordParserTest, EndsARecordAtAPauseAndWithin100Milliseconds) {
  using std::chrono::milliseconds;
  std::vector<std::string> messages;
  RecordParser parser(
      [&](const LogRecord& record) { messages.push_back(record.message); });
  const auto at = [&](int time, std::string_view bytes) {
    if (!bytes.empty()) parser.Feed(bytes, 0);
    return parser.Tick(
        RecordParser::Clock::time_point(milliseconds(1000 + time)));
  };
  EXPECT_EQ(at(0, "INFO: a\n"), milliseconds(50));
  EXPECT_EQ(at(40, "b\n"), milliseconds(50));
  EXPECT_THAT(messages, ElementsAre());
  EXPECT_EQ(at(90, ""), std::nullopt);
  at(200, "c\nINFO: d\n");
  EXPECT_THAT(messages, ElementsAre("a\nb", "c"));
  // Dots that keep coming do not hold it back.
  at(240, ".");
  EXPECT_EQ(at(280, "."), milliseconds(5));
  at(285, "");
  EXPECT_THAT(messages, ElementsAre("a\nb", "c", "d"));
  EXPECT_EQ(parser.unfinished(), "..");
}

TEST(RecordParserTest, LetsNoMessageBreakOutOfAnAnnotation) {
  EXPECT_EQ(
      Formatted(
          ParseInPieces("E a,b:c.cc:1] 100%0A\n::stop-commands::x\nerror rate "
                        "##[add-path]z\n \xc2\xa0::set-env a::b\n"),
          RecordFormat::kGithub),
      "::error file=a%2Cb%3Ac.cc,line=1::100%250A%0A::stop-commands::x\n"
      "error rate ## [add-path]z\n \xc2\xa0: :set-env a::b\n");
}

}  // namespace
}  // namespace toco_log::test
