#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/src/io/text/json.h"
#include "tests/cli/events_fixture.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/files.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

class SummaryGateTest : public EventsTest {
 protected:
  Result Gate(const std::string& flags) const {
    return Run("toco-summary gate logs " + flags);
  }

  void ExpectStatuses(const std::vector<std::pair<std::string, int>>& cases,
                      const std::string& flags = "") const {
    for (const auto& [rule, status] : cases)
      EXPECT_EQ(Gate(flags + " --require " + Quoted(rule)).status, status)
          << rule;
  }

  void ExpectUnchecked(const std::string& flags, const char* cause) const {
    const Result result = Gate(flags + " --format json");
    EXPECT_EQ(result.status, 2) << flags;
    EXPECT_EQ(Json::parse(result.out)["status"], "unchecked");
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
};

TEST_F(SummaryGateTest, NamesRunTagStepAndValue) {
  WriteRun("a", Scalars("loss", {"0.9", "0.1", "0.4"}));
  const Result result =
      Gate("--require 'loss < 0.3' --require 'min(loss) < 0.3' --finite");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out,
            "Result  Rule             Run  Tag   Step  Value\n"
            "failed  loss < 0.3       a    loss     2    0.4\n"
            "passed  min(loss) < 0.3  a    loss     1    0.1\n"
            "passed  finite           a\n\n"
            "2 passed, 1 failed, 0 unchecked\n");
  EXPECT_EQ(Json::parse(
                Gate("--require 'max(loss)<0' --format json").out)["checks"][0],
            Json({{"status", "failed"},
                  {"run", "a"},
                  {"rule", "max(loss)<0"},
                  {"tag", "loss"},
                  {"step", 0},
                  {"value", 0.9F},
                  {"reason", ""}}));
  EXPECT_EQ(Gate("--require 'loss < 0.3' | true").status, 1);
}

TEST_F(SummaryGateTest, ComparesAtThePrecisionThatWasStored) {
  WriteRun("a",
           Scalars("x", {"0.9"}) + Scalars("zero", {"0"}) +
               Value("wide", 0, "tensor { dtype: DT_DOUBLE double_val: 0.5 }"));
  ExpectStatuses({{"x >= 0.9", 0},
                  {"x <= 0.9", 0},
                  {"x == 0.9", 0},
                  {"x < 0.9", 1},
                  {"x > 0.9", 1},
                  {"x != 0.9", 1},
                  {"x != 1", 0},
                  {"x == 1", 1},
                  {"x > -1", 0},
                  {"x >= 0.9000001", 1},
                  {"x < 1e300", 0},
                  {"zero >= 1e-60", 1},
                  {"wide >= 0.5", 0},
                  {"wide >= 0.500000001", 1}});
}

TEST_F(SummaryGateTest, NanMeetsNoComparison) {
  WriteRun("a", Scalars("ends", {"1", "nan"}) +
                    Scalars("recovers", {"1", "nan", "2"}));
  ExpectStatuses({{"ends < 9", 1},
                  {"ends >= 0", 1},
                  {"ends != 9", 1},
                  {"min(recovers) < 9", 1},
                  {"max(recovers) > 0", 1},
                  {"last(recovers) == 2", 0}});
  WriteRun("b", Scalars("x", {"1", "-inf", "1"}));
  const Json checks = Json::parse(Gate("--finite --format json").out)["checks"];
  ASSERT_EQ(checks.size(), 3);
  for (const Json& check : checks) {
    EXPECT_EQ(check["status"], "failed");
    EXPECT_EQ(check["step"], 1);
  }
  EXPECT_EQ(checks[2]["value"], "-Infinity");
}

TEST_F(SummaryGateTest, TakesAnyTag) {
  std::string records;
  for (const char* tag : {"val/top 1 (%)", "a<b", "p>=q", "min(x)", "max(y)",
                          "y", "f[0],g", " padded"})
    records += Scalars(tag, {"5", "1", "3"});
  WriteRun("a", records);
  ExpectStatuses({{"val/top 1 (%) == 3", 0},
                  {"max( val/top 1 (%) )==5", 0},
                  {"a<b<4", 0},
                  {"a<b<3", 1},
                  {"min(p>=q) == 1", 0},
                  {"min(x) == 3", 0},
                  {"max(min(x)) == 5", 0},
                  {"max(y) > 0", 2},
                  {"max('y') == 5", 0},
                  {"\"max(y)\" == 3", 0},
                  {"f[0],g == 3", 0},
                  {"' padded' == 3", 0},
                  {"val/* > 0", 2},
                  {"mean(y) > 0", 2},
                  {"0 < y < 9", 2},
                  {"y > 9 or y < 9", 2}});
}

TEST_F(SummaryGateTest, RefusesWhatIsNoRequirement) {
  WriteRun("a", Scalars("x", {"1"}));
  for (const char* rule :
       {"", "x", "x = 1", "x => 1", "x <", "< 1", "max() < 1", "x < 1,5",
        "x < 90%", "x != nan", "1 < x"}) {
    EXPECT_THAT(Refusal("toco-summary gate logs --require " + Quoted(rule)),
                HasSubstr("--require: "));
  }
  EXPECT_THAT(Refusal("toco-summary gate logs"), HasSubstr("nothing to check"));
}

TEST_F(SummaryGateTest, EveryRunMustHaveTheTagAndMeetTheRule) {
  WriteRun("train", Scalars("loss", {"1"}));
  WriteRun("val", Scalars("loss", {"2"}) + Scalars("acc", {"1"}));
  ExpectStatuses({{"loss < 3", 0}, {"loss < 2", 1}, {"loss > 1", 1}});
  ExpectUnchecked("--require 'acc > 0'", "run 'train'");
  ExpectUnchecked("--require 'loss < 0' --require 'lose < 9'", "mean 'loss'");
  ExpectStatuses({{"acc > 0", 0}}, "--run 'v*'");
  EXPECT_THAT(Refusal("toco-summary gate logs --finite --run val --run test"),
              HasSubstr("no run matches 'test'"));
  WriteRun("crashed", "");
  ExpectUnchecked("--require 'loss < 3'", "run 'crashed'");
  ExpectUnchecked("--finite", "it has no scalars");
  EXPECT_THAT(Refusal("mkdir none; toco-summary gate none --finite"),
              HasSubstr("no file"));
}

TEST_F(SummaryGateTest, NothingUnreadPasses) {
  const std::string good = Scalars("x", {"1", "2"});
  const std::string more = Scalars("x", {"3"}, 2);
  std::string flipped = more;
  flipped[15] ^= 1;
  for (const auto& [records, cause] :
       std::vector<std::pair<std::string, const char*>>{
           {more.substr(0, 20), "cut tail"},
           {flipped + more, "checksum"},
           {FrameRecord("\xff"), "not an event"},
           {Value("x", 2, "histo {}"), "another kind"},
           {Value("x", 2, "tensor { dtype: DT_STRING }"), "no scalars"}}) {
    WriteRun("a", good + records);
    ExpectUnchecked("--require 'x < 9'", cause);
    ExpectUnchecked("--finite", cause);
  }
  WriteRun("a", good + Value("h", 0, "histo {}"));
  ExpectUnchecked("--require 'h < 9'", "of the kind histogram");
  Output("ln -s gone logs/b");
  ExpectUnchecked("--require 'x < 9'", "broken link");
  ExpectStatuses({{"x < 9", 0}}, "--run a");
  Output("ln -s gone logs/a/tfevents.1");
  ExpectUnchecked("--run a --require 'x < 9'", "No such file");
}

TEST_F(SummaryGateTest, JudgesTheSharedRuns) {
  SKIP_WITHOUT_SHARED();
  Output("ln -s " + Quoted(SharedPath("faults/events")) + " logs");
  ExpectStatuses({{"loss == 0.33333333", 0},
                  {"acc == 0.66666667", 0},
                  {"loss < 0.3", 1},
                  {"args < 1", 2}},
                 "--run mixed");
  ExpectStatuses({{"loss == 107", 0}}, "--run resumed");
}

}  // namespace
}  // namespace toco_log::test
