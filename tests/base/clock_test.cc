#include "libtoco_log/src/base/clock.h"

#include <gtest/gtest.h>

#include <ctime>

#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

TEST(ClockTest, IsNowInMicrosecondsByDefault) {
  const ScopedSetting epoch("SOURCE_DATE_EPOCH", "");
  const int64_t before = std::time(nullptr);
  const int64_t seconds = ValueOf(OutputTimeMicros()) / 1'000'000;
  EXPECT_GE(seconds, before);
  EXPECT_LE(seconds, std::time(nullptr) + 1);
}

TEST(ClockTest, FollowsSourceDateEpoch) {
  const ScopedSetting epoch("SOURCE_DATE_EPOCH", "1700000000");
  EXPECT_EQ(ValueOf(OutputTimeMicros()), 1'700'000'000'000'000);
}

TEST(ClockTest, RefusesASettingThatIsNoTime) {
  for (const char* setting : {"yesterday", "-1", "1.5", "9223372036855"}) {
    const ScopedSetting epoch("SOURCE_DATE_EPOCH", setting);
    EXPECT_ERROR(OutputTimeMicros(), "is not a whole number of seconds");
  }
}

}  // namespace
}  // namespace toco_log::test
