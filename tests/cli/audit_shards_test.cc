// A merged result stands for the whole store, or is refused.

#include <gmock/gmock.h>

#include <string>

#include "tests/cli/audit_fixture.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

class AuditShardsTest : public AuditTest {
 protected:
  // Writes the result of one of `count` shards, which may have findings.
  void Shard(int index, int count, const std::string& flags = "") const {
    const std::string name = std::to_string(index);
    EXPECT_LE(Run("toco-audit s --format jsonl --shard " + name + "/" +
                  std::to_string(count) + " " + flags + " >" + name)
                  .status,
              1);
  }
};

TEST_F(AuditShardsTest, AResultThatIsCutAnywhereIsRefused) {
  Shard(0, 1);
  const std::string whole = dir().Read("0");
  EXPECT_EQ(Run("toco-audit merge 0").status, 0);
  for (size_t end = 0; end + 1 < whole.size();
       end = whole.find('\n', end) + 1) {
    for (const size_t size : {end, end + 9}) {
      dir().Write("cut", whole.substr(0, size));
      EXPECT_EQ(Run("toco-audit merge cut").status, 2) << size;
    }
  }
  EXPECT_THAT(Refusal("sed 2d 0 >gap; toco-audit merge gap"),
              HasSubstr("rows missing"));
}

TEST_F(AuditShardsTest, AShardWithoutAModelIsNotAnEmptyFile) {
  for (int index = 0; index < 12; ++index) Shard(index, 12);
  EXPECT_EQ(Rows("toco-audit merge {0..11}"), Rows("toco-audit s"));
  EXPECT_THAT(Refusal(": >$(grep -L path {0..11} | head -1); toco-audit merge "
                      "{0..11}"),
              HasSubstr("is empty"));
}

TEST_F(AuditShardsTest, ShardsMustAgreeOnTheRulesAndTheFiles) {
  Shard(0, 2, "--max-ops 99");
  Shard(1, 2, "--max-ops 98");
  EXPECT_THAT(Refusal("toco-audit merge 0 1"), HasSubstr("another policy"));
  Shard(1, 2, "--max-ops 99 -j1");
  EXPECT_EQ(Run("toco-audit merge 0 1").status, 0);
  Output("cp sample.tflite s/new.tflite");
  Shard(1, 2, "--max-ops 99");
  EXPECT_THAT(Refusal("toco-audit merge 0 1"),
              HasSubstr("another list of files"));
}

}  // namespace
}  // namespace toco_log::test
