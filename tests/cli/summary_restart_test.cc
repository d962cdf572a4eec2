// Which values a gate sees when several writers share a run.

#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

#include "tests/cli/events_fixture.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

class SummaryRestartTest : public EventsTest {
 protected:
  // A file that starts at `time`, with one value a second from `step` on.
  void WriteFile(int number, double time, const std::string& tag, int64_t step,
                 const std::vector<float>& values,
                 const std::string& run = "a") const {
    tf::Event event;
    event.set_wall_time(time);
    event.set_file_version("brain.Event:2");
    std::string records = FrameRecord(event.SerializeAsString());
    for (const float number : values) {
      event.set_wall_time(++time);
      event.set_step(step++);
      event.clear_summary();
      tf::Summary::Value& value = *event.mutable_summary()->add_value();
      value.set_tag(tag);
      value.set_simple_value(number);
      records += FrameRecord(event.SerializeAsString());
    }
    WriteRun(run, records, number);
  }

  int Status(const std::string& flags) const {
    return Run("toco-summary gate logs " + flags).status;
  }
};

TEST_F(SummaryRestartTest, ValuesAtOneStepAllCount) {
  WriteRun("a", Scalars("loss", {"900"}) + Scalars("loss", {"nan"}) +
                    Scalars("loss", {"0.1"}));
  EXPECT_EQ(Status("--require 'loss < 1'"), 0);
  EXPECT_EQ(Status("--require 'max(loss) < 1'"), 1);
  EXPECT_EQ(Status("--finite"), 1);
}

TEST_F(SummaryRestartTest, ARestartHidesWhatItSupersedesFromMinAndMax) {
  WriteFile(1, 100, "loss", 0, {0.5, 0.4, 900, 901});
  WriteFile(2, 200, "loss", 2, {0.3, 0.2});
  EXPECT_THAT(
      Output("toco-summary gate logs --require 'max(loss) < 1' --finite"),
      HasSubstr("2 values superseded"));
  EXPECT_EQ(Status("--require 'max(loss) < 1' --all-points"), 1);
  WriteFile(1, 100, "loss", 0, {0.5, 0.4, NAN, NAN});
  EXPECT_EQ(Status("--require 'max(loss) < 1'"), 0);
  EXPECT_EQ(Status("--finite"), 1);
}

TEST_F(SummaryRestartTest, AnotherRankIsNoRestart) {
  WriteFile(1, 100, "loss", 0, {0.5, 0.4, 900, 0.3});
  WriteFile(2, 101, "loss", 0, {0.5, 0.4, 0.3, 0.2});
  EXPECT_EQ(Status("--require 'max(loss) < 1'"), 1);
  WriteFile(2, 101, "loss", 0, {});
  EXPECT_EQ(Status("--require 'loss < 1'"), 0);
}

TEST_F(SummaryRestartTest, ALaterEvaluationOrHistogramIsNoRestart) {
  WriteFile(1, 100, "loss", 0, {0.5, 0.4});
  WriteFile(2, 200, "test_accuracy", 0, {0.9});
  Output("echo 1 2 | toco-summary histogram - --tag w --logdir logs/a");
  EXPECT_EQ(Status("--require 'loss < 1' --require 'test_accuracy > 0'"), 0);
}

TEST_F(SummaryRestartTest, TheEmptyFileOfAnEvaluationByKerasIsNoRestart) {
  WriteFile(1, 100, "loss", 0, {0.5, 0.4}, "train");
  WriteFile(1, 101, "loss", 0, {0.5}, "validation");
  WriteFile(2, 200, "loss", 0, {}, "train");
  EXPECT_EQ(Status("--finite"), 2);
  WriteFile(2, 200, "evaluation_loss", 40, {0.4}, "validation");
  EXPECT_EQ(Status("--finite"), 0);
  EXPECT_EQ(Status("--finite --run train"), 0);
  WriteFile(3, 300, "loss", 0, {}, "train");
  EXPECT_EQ(Status("--finite"), 2);
}

TEST_F(SummaryRestartTest, ATagWithNoValueSinceTheRestartIsUnchecked) {
  WriteFile(1, 100, "loss", 0, {0.5, 0.1});
  WriteFile(2, 200, "loss", 0, {});
  const Result result = Run("toco-summary gate logs --require 'loss < 1'");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("--all-points"));
  EXPECT_EQ(Status("--finite"), 2);
  EXPECT_EQ(Status("--require 'loss < 1' --all-points"), 0);
  WriteFile(3, 300, "loss", 2, {0.1});
  EXPECT_EQ(Status("--require 'loss < 1'"), 0);
}

TEST_F(SummaryRestartTest, ARunThatWasCutShortFailsOnItsStep) {
  WriteFile(1, 100, "epoch_loss", 0, {0.5, 0.4, NAN});
  EXPECT_EQ(Status("--require 'step(epoch_loss) >= 2'"), 0);
  EXPECT_EQ(Status("--require 'step(epoch_loss) >= 5'"), 1);
  EXPECT_THAT(Run("toco-summary gate logs --require 'loss < 1'").err,
              HasSubstr("'epoch_loss'"));
}

TEST_F(SummaryRestartTest, RepairMendsEachFileOfAFolder) {
  WriteRun("a", Scalars("loss", {"1", "2"}) + "torn");
  WriteRun("b/c", Scalars("loss", {"3"}));
  EXPECT_EQ(Status("--finite"), 2);
  Run("toco-summary repair logs -o mended");
  EXPECT_EQ(dir().Read("mended/a/tfevents.0"), Scalars("loss", {"1", "2"}));
  EXPECT_EQ(dir().Read("mended/b/c/tfevents.0"), Scalars("loss", {"3"}));
}

}  // namespace
}  // namespace toco_log::test
