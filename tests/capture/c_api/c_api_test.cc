#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <tuple>

#include "toco_capture.h"

namespace toco_log::test {
namespace {

void Say(const std::string& text) {
  ASSERT_EQ(write(STDERR_FILENO, text.data(), text.size()), text.size());
}

std::string NextMessage(toco_capture* capture) {
  toco_capture_record record = {};
  const toco_capture_result result = toco_capture_next(capture, -1, &record);
  return result == TOCO_CAPTURE_RECORD
             ? std::string(record.message, record.message_size)
             : "(ended)";
}

TEST(InProcessTest, HandsOutRecordsAndGivesTheDescriptorBack) {
  testing::internal::CaptureStderr();
  toco_capture* capture = toco_capture_start();
  ASSERT_NE(capture, nullptr);
  EXPECT_EQ(toco_capture_start(), nullptr);
  EXPECT_EQ(errno, EBUSY);
  toco_capture_record record = {};
  EXPECT_EQ(toco_capture_next(capture, 0, &record), TOCO_CAPTURE_TIMEOUT);

  Say("E0000 00:00:5.000001 77 x.cc:8] a\nb\n");
  ASSERT_EQ(toco_capture_next(capture, -1, &record), TOCO_CAPTURE_RECORD);
  EXPECT_EQ(
      fmt::format("{} {} {} {}:{} {}", int{record.severity}, record.unix_micros,
                  record.thread, record.file, record.line, record.message),
      "3 5000001 77 x.cc:8 a\nb");
  EXPECT_EQ(toco_capture_own_size(capture), 1);
  EXPECT_EQ(write(toco_capture_real_stderr(capture), "real\n", 5), 5);
  Say("INFO: taken late\nINFO: never taken");
  toco_capture_stop(capture);
  Say("after\n");
  EXPECT_EQ(NextMessage(capture), "taken late");
  toco_capture_free(capture);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "real\nafter\nINFO: never taken\n");
}

TEST(InProcessTest, HoldsAFastWriterBackAndLosesNothing) {
  constexpr int kLines = 60'000;
  toco_capture* capture = toco_capture_start();
  std::jthread writer([&] {
    for (int line = 0; line < kLines; ++line)
      Say(fmt::format("INFO: {:200}\n", line));
    toco_capture_stop(capture);
  });
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  int count = 0;
  while (NextMessage(capture) == fmt::format("{:200}", count)) ++count;
  writer.join();
  EXPECT_EQ(NextMessage(capture), "(ended)");
  toco_capture_free(capture);
  EXPECT_EQ(count, kLines);
}

TEST(InProcessTest, DoesNotHangAWriterWhenNobodyPulls) {
  testing::internal::CaptureStderr();
  toco_capture* capture = toco_capture_start();
  std::string all;
  for (int line = 0; line < 6000; ++line)
    all += fmt::format("INFO: {:1000}\n", line);
  Say(all);
  toco_capture_free(capture);
  EXPECT_TRUE(testing::internal::GetCapturedStderr() == all);
}

// NOLINTBEGIN(clang-analyzer-*): the processes end with a capture running.
TEST(InProcessDeathTest, TheLastWordsReachTheRealStandardError) {
  const auto say_then = [](bool pulls, void (*end)()) {
    static toco_capture* capture = toco_capture_start();
    Say("INFO: earlier\nF x.cc:1] Check failed\n*** stack ***\n");
    for (int count = 0; pulls && count < 3; ++count) NextMessage(capture);
    Say("no line end");
    end();
  };
  const std::string last_words =
      "F x.cc:1] Check failed\n\\*\\*\\* stack \\*\\*\\*\nno line end\n";
  EXPECT_EXIT(say_then(true, std::abort), testing::KilledBySignal(SIGABRT),
              "^" + last_words);
  EXPECT_EXIT(say_then(false, std::abort), testing::KilledBySignal(SIGABRT),
              "^INFO: earlier\n" + last_words);
  EXPECT_EXIT(say_then(false, [] { std::ignore = std::raise(SIGILL); }),
              testing::KilledBySignal(SIGILL), last_words);
  EXPECT_EXIT(say_then(false, [] { std::exit(3); }), testing::ExitedWithCode(3),
              last_words);
}
// NOLINTEND(clang-analyzer-*)

}  // namespace
}  // namespace toco_log::test
