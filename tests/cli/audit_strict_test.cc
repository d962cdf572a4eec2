// No rule of a policy is turned off unseen.

#include <gmock/gmock.h>

#include <string>

#include "tests/cli/audit_fixture.h"

namespace toco_log::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using AuditStrictTest = AuditTest;

TEST_F(AuditStrictTest, ARuleThatCannotBeAppliedFailsUnlessItIsRelaxed) {
  const std::string audit = "toco-audit s/graph --max-runtime 2.14 ";
  EXPECT_THAT(Findings(audit), ElementsAre("s/graph strict:"));
  const Result result = Run(audit);
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out + result.err, HasSubstr("--no-strict"));
  EXPECT_EQ(Run(audit + "--no-strict").status, 0);
  dir().Write("p", R"({"waivers": [{"paths": ["s/graph"], "rule": "strict",
                       "reason": "converted elsewhere", "expires": "2999-01-01"}]})");
  EXPECT_EQ(Run(audit + "--policy p").status, 0);
}

TEST_F(AuditStrictTest, AnOverrideMustMatchSomethingOnDisk) {
  const auto policy = [&](const std::string& glob) {
    dir().Write("p", R"({"overrides": [{"paths": [")" + glob +
                         R"("], "no_select_ops": true}]})");
  };
  policy("s/*.bin");
  EXPECT_EQ(Run("toco-audit s --policy p").status, 1);
  // The audit need not reach what it matches.
  EXPECT_EQ(Run("toco-audit s/deep --policy p").status, 0);
  EXPECT_THAT(Refusal("mkdir ci; cp p ci; toco-audit s --policy ci/p"),
              AllOf(HasSubstr("s/*.bin"), HasSubstr("--no-strict")));
  EXPECT_EQ(Run("toco-audit s --policy ci/p --no-strict").status, 0);
  policy("s/b.task!future.tflite");
  EXPECT_EQ(Run("toco-audit s --policy p").status, 0);
  policy("s/c.task!m.tflite");
  EXPECT_EQ(Run("toco-audit s --policy p").status, 2);
}

TEST_F(AuditStrictTest, AnEmptyListAllowsNothing) {
  dir().Write("p", R"({"allow_op": []})");
  EXPECT_THAT(Findings("toco-audit s/deep --policy p"),
              ElementsAre("s/deep/small.tflite allow-op:ADD"));
  EXPECT_THAT(Findings("toco-audit s/deep --policy p --allow-op ADD"),
              IsEmpty());
  EXPECT_EQ(Run("toco-audit s/deep --allow-op ''").status, 1);
  EXPECT_EQ(Run("toco-audit s/deep --allow-type ''").status, 1);
}

TEST_F(AuditStrictTest, AWaiverExpiresByTheRealClock) {
  const auto status = [&](const std::string& day, const std::string& epoch) {
    dir().Write("p", R"({"max_ops": 0, "waivers": [{"paths": ["s"],
      "rule": "max-ops", "reason": "r", "expires": ")" +
                         day + "\"}]}");
    return Run("SOURCE_DATE_EPOCH=" + epoch + " toco-audit s/deep --policy p")
        .status;
  };
  EXPECT_EQ(status("2020-01-01", "0"), 1);
  EXPECT_EQ(status("2500-01-01", "20000000000"), 0);
}

TEST_F(AuditStrictTest, TheFilesOfACommitNeedHoldNoModel) {
  dir().Write("p", R"({"no_select_ops": true, "exclude": ["sample.tflite"]})");
  Output("echo text >README; git init -q .; git add -A");
  const std::string hook = "toco-audit --changed --policy p ";
  EXPECT_EQ(Run(hook + "README sample.tflite").status, 0);
  EXPECT_EQ(Run("toco-audit --policy p README sample.tflite").status, 2);
  EXPECT_THAT(Findings(hook + "README s/b.task"),
              ElementsAre("s/b.task!m.tflite no-select-ops:Erf"));
  EXPECT_THAT(Findings(hook + "p"),
              testing::Contains("s/a.bin no-select-ops:Erf"));
}

}  // namespace
}  // namespace toco_log::test
