#include "libtoco_log/src/log_lines/line_header.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <string_view>

#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/src/log_lines/line_prefix.h"

namespace toco_log::test {
namespace {

// "SEVERITY|logger|file|message", or "none".
std::string HeaderFields(std::string_view line) {
  LineHeader header;
  if (!ReadLineHeader(line, header)) return "none";
  return fmt::format("{}|{}|{}|{}", SeverityName(header.severity),
                     header.logger, header.file, header.message);
}

TEST(LineHeaderTest, ReadsAndroidStudiosLayouts) {
  EXPECT_EQ(HeaderFields("2026-04-18 06:05:09.175 21-22 litert     com.a.b     "
                         " W  [x.cc:67] m"),
            "WARNING|litert|x.cc|m");
  EXPECT_EQ(HeaderFields("2026-04-18 06:05:09.175 21-22 My Tag  pid-21  A  m"),
            "FATAL|My Tag||m");
  EXPECT_EQ(HeaderFields("06:05:09.175  E  m"), "ERROR|||m");
  EXPECT_EQ(HeaderFields("2020-04-18 06:05:09.175 21-22/com.a E/tflite: m"),
            "ERROR|tflite||m");
  EXPECT_EQ(HeaderFields("D/tflite: m"), "INFO|tflite||m");
  for (const char* columns :
       {"21-22 tflite  com.a  E  m", "06:05:09.175 tflite   com.a   E  m",
        "2026-04-18 06:05:09.175 tflite   E  m",
        "tflite                   E  m",
        "tflite                  com.a       E  m"})
    EXPECT_EQ(HeaderFields(columns), "ERROR|tflite||m") << columns;
}

TEST(LineHeaderTest, ReadsEachLayoutAndModifierOfLogcat) {
  for (const char* line :
       {"E/tflite  : m", "E/tflite  ( 2267): m", "E/tflite  (10123: 2267): m",
        "05-31 10:38:42.607 E/tflite  ( 2267): m",
        "2026-05-31 10:38:42.607123 +0200  2267  2270 E tflite  : m",
        "05-31 10:38:42.607  root  2267  2270 E tflite  : m",
        "1780223922.607  2267  2270 E tflite  : m",
        "   812.607  2267  2270 E tflite  : m",
        "05-31 10:38:42.607 E tflite  : m"})
    EXPECT_EQ(HeaderFields(line), "ERROR|tflite||m") << line;
  EXPECT_EQ(HeaderFields("E( 2267) m  (tflite)"), "ERROR|||m  (tflite)");
  EXPECT_EQ(HeaderFields("W( 2267: 2270) m"), "WARNING|||m");
  EXPECT_EQ(HeaderFields("[ 05-31 10:38:42.607  2267: 2270 E/tflite   ]"),
            "ERROR|tflite||");
}

TEST(LineHeaderTest, ReadsZephyrsLayout) {
  EXPECT_EQ(HeaderFields("[00:00:01.234,567] <err> app: m"), "ERROR|app||m");
  EXPECT_EQ(HeaderFields("[00001234] <wrn> app: m"), "WARNING|app||m");
  EXPECT_EQ(HeaderFields("[10:15] <alice> note: m"), "none");
}

TEST(LineHeaderTest, FindsThePrefixesOfCollectorsAndLaunchers) {
  for (const std::string prefix :
       {"tflite_web_api_cc_simd.js:9 ", "VM12:1:80 ", "10:38:42.607 -> ",
        "2026-01-01T00:00:00.1234567Z #12 3.456 [rank0]:", "flutter: ",
        "2021-08-20 13:09:04.690747+0200 Runner[10656:128311] "})
    EXPECT_EQ(LinePrefix(prefix + "ERROR: m"), prefix);
  EXPECT_EQ(LinePrefix("ratio:3 ERROR: m"), "");
}

TEST(LineHeaderTest, ReadsPythonsLayoutsAndLevelWords) {
  EXPECT_EQ(HeaderFields("2026-12-26 07:15:51,983 CRITICAL root: m"),
            "FATAL|root||m");
  EXPECT_EQ(HeaderFields("2026-12-26 07:15:51,983 - a.b - WARNING - m"),
            "WARNING|a.b||m");
  EXPECT_EQ(HeaderFields("WARN: m"), "WARNING|||m");
  EXPECT_EQ(HeaderFields("[warn] m"), "WARNING|||m");
}

TEST(LineHeaderTest, AnOuterHeaderDoesNotLowerARelayedError) {
  EXPECT_EQ(HeaderFields("2026-12-26 07:15:51,983 INFO run: E0000 "
                         "00:00:1.1 1 x.cc:1] m"),
            "ERROR|run|x.cc|m");
}

TEST(LineHeaderTest, ProseIsNoHeader) {
  for (const char* line :
       {"I/O: failed", "2026-12-26 07:15:51 Lost the INFO file", "[1/3] failed",
        "INFO failed", "12:30:00.5 failed", "[information] x", "F(2) = 1",
        "Mary Smith               maths  E  12", "  3.5  2  7 layers"})
    EXPECT_EQ(HeaderFields(line), "none") << line;
}

}  // namespace
}  // namespace toco_log::test
