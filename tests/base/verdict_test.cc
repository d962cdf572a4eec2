#include "libtoco_log/base/verdict.h"

#include <gtest/gtest.h>

namespace toco_log::test {
namespace {

using enum Verdict::Outcome;

TEST(VerdictTest, TheFirstReasonOfTheHighestRankDecides) {
  Verdict verdict;
  EXPECT_EQ(verdict.outcome(), kPassed);
  EXPECT_EQ(verdict.decisive_reason(), nullptr);
  verdict.MarkUndecided("no rule");
  EXPECT_EQ(verdict.outcome(), kUnchecked);
  verdict.Fail("too large");
  verdict.Fail("too old");
  EXPECT_EQ(verdict.outcome(), kFailed);
  EXPECT_EQ(verdict.decisive_reason()->text, "too large");

  Verdict cut;
  cut.MarkUnread("cut short");
  EXPECT_TRUE(cut.Outranks(verdict));
  EXPECT_FALSE(verdict.Outranks(cut));
  verdict.Merge(cut);
  EXPECT_EQ(verdict.outcome(), kUnchecked);
  EXPECT_EQ(verdict.reasons().size(), 4);
}

}  // namespace
}  // namespace toco_log::test
