#include "libtoco_log/src/log_lines/line_header.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <string_view>

#include "libtoco_log/capture/log_record.h"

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
        "INFO failed", "12:30:00.5 failed", "[information] x"})
    EXPECT_EQ(HeaderFields(line), "none") << line;
}

}  // namespace
}  // namespace toco_log::test
