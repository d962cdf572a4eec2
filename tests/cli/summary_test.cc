#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/tensor/elements.h"
#include "proto/tensorflow_event.pb.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/files.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

class SummaryCliTest : public CliTest {
 protected:
  std::vector<int> Steps(const std::string& path,
                         const std::string& tag) const {
    std::vector<int> steps;
    const Json series = Json::parse(
        Run("toco-summary show --format json " + path + " --tag " + tag).out);
    for (const Json& point : series["points"]) steps.push_back(point["step"]);
    return steps;
  }

  static std::string WriteSteps(const std::string& steps) {
    return "for step in " + steps +
           "; do echo $step | toco-summary histogram - --tag t --logdir logs "
           "--step $step; done";
  }
};

TEST_F(SummaryCliTest, MatchesTensorFlowOnTheReferenceHistograms) {
  SKIP_WITHOUT_SHARED();
  const std::vector<std::string> stems =
      SharedStems("reference/histograms", ".summary.pb");
  EXPECT_GE(stems.size(), 18);
  for (const std::string& stem : stems) {
    SCOPED_TRACE(stem);
    const std::string input = stem.ends_with("bfloat16")
                                  ? Quoted(stem + ".raw") + " --dtype bfloat16"
                                  : Quoted(stem + ".npy");
    tf::Summary ours;
    tf::Summary theirs;
    ASSERT_TRUE(ours.ParseFromString(
        Output("toco-summary histogram --tag t --format binary " + input)));
    ASSERT_TRUE(theirs.ParseFromString(ReadFile(stem + ".summary.pb")));
    tf::HistogramProto& histogram = *ours.mutable_value(0)->mutable_histo();
    const tf::HistogramProto& expected = theirs.value(0).histo();
    // The root of the sum of squares is at most the sum of magnitudes.
    EXPECT_LE(std::abs(histogram.sum() - expected.sum()),
              1e-12 * std::sqrt(expected.sum_squares()));
    if (histogram.sum_squares() != expected.sum_squares()) {
      EXPECT_NEAR(histogram.sum_squares() / expected.sum_squares(), 1, 1e-12);
    }
    histogram.set_sum(expected.sum());
    histogram.set_sum_squares(expected.sum_squares());
    EXPECT_TRUE(ours.SerializeAsString() == ReadFile(stem + ".summary.pb"));
  }
}

TEST_F(SummaryCliTest, MatchesTensorFlowOnThePublicEventFiles) {
  SKIP_WITHOUT_SHARED();
  const std::vector<std::string> stems =
      SharedStems("corpus/events", ".expected.json");
  EXPECT_GE(stems.size(), 12);
  for (const std::string& stem : stems) {
    const std::string file =
        Quoted(SharedPath("corpus/events/events.out.tfevents." +
                          stem.substr(stem.rfind('/') + 1)));
    const Json ours = JsonOutput("toco-summary show --format json " + file);
    const Json theirs = Json::parse(ReadFile(stem + ".expected.json"));
    EXPECT_EQ(ours["records"], theirs["records"]) << stem;
    EXPECT_EQ(ours["values_per_tag"], theirs["values_per_tag"]) << stem;
    EXPECT_EQ(JsonOutput("toco-summary check --format json " + file)["status"],
              "whole");
  }
}

TEST_F(SummaryCliTest, GivesTheSameBytesFromAFileAndAPipe) {
  std::mt19937 random = SeededRandom();
  std::string bytes;
  while (bytes.size() < 9'000'000)
    AppendElement(static_cast<float>(random()) / 7, bytes);
  dir().Write("a.raw", bytes);
  const std::string flags = " --dtype float32 --tag t --format json";
  const Json mapped = JsonOutput("toco-summary histogram a.raw -j3" + flags);
  EXPECT_EQ(mapped["value"][0]["histo"]["num"], 2'250'000);
  EXPECT_EQ(JsonOutput("cat a.raw | toco-summary histogram - -j1" + flags),
            mapped);
  EXPECT_THAT(Refusal("head -c 7 a.raw | toco-summary histogram -" + flags),
              HasSubstr("7 bytes are not a whole number of float32 values"));
  EXPECT_THAT(Refusal("toco-summary histogram a.raw --tag t"),
              HasSubstr("give --dtype"));
}

TEST_F(SummaryCliTest, FailsOnOrCountsValuesThatAreNotFinite) {
  dir().Write("a.txt", "1 2 nan -inf");
  EXPECT_THAT(Refusal("toco-summary histogram a.txt --tag t"),
              HasSubstr("a.txt: index 2: Nan in summary histogram for: t"));
  EXPECT_THAT(
      Refusal("echo inf | toco-summary histogram - --tag t --logdir logs"),
      HasSubstr("index 0: Infinity in Histogram for: t"));
  const Result result =
      Run("toco-summary histogram a.txt --tag t --skip-nonfinite");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("num: 2\n"));
  EXPECT_THAT(result.err,
              HasSubstr("left out 2 non-finite values (1 NaN, 1 infinite)"));
}

TEST_F(SummaryCliTest, TakesOwnLimitsAndPlots) {
  const Json histogram = JsonOutput(
      "seq 5 | toco-summary histogram - --tag t --limits=-1,0,2.5 --keep-empty "
      "--format json")["value"][0]["histo"];
  EXPECT_EQ(histogram["bucket"], Json({0, 0, 2, 3}));
  EXPECT_EQ(
      Output("echo 3 3 | toco-summary histogram - --tag t --plot | cut -c1-60 "
             "| head -2"),
      "t: 2 values, min 3, median about 3, mean 3, max 3\nfrom  to  about\n");
  EXPECT_THAT(
      Output("echo -1e308 1e308 | toco-summary histogram - --tag t --plot"),
      HasSubstr("█"));
  EXPECT_THAT(Refusal("seq 5 | toco-summary histogram - --tag t --step 3"),
              HasSubstr("--step needs --logdir"));
}

TEST_F(SummaryCliTest, AppendsStepsToOneFile) {
  Output(WriteSteps("1 2 3"));
  EXPECT_EQ(Output("ls -A logs | wc -l"), "1\n");
  EXPECT_THAT(Output("toco-summary show logs"),
              HasSubstr(".    t    histogram       3           1          3"));
  EXPECT_THAT(Output("toco-summary show logs --tag t --format csv"),
              testing::ContainsRegex("\n2,[0-9]+,2,2,1,\\.\n"));
  EXPECT_THAT(Output("toco-summary show logs --tag t"),
              HasSubstr("t: 3 histograms"));
  EXPECT_THAT(Refusal("toco-summary show logs -o logs/*"),
              HasSubstr("also the output"));
  EXPECT_THAT(Refusal("toco-summary show logs --tag tt"),
              HasSubstr("no value has the tag 'tt'"));
}

TEST_F(SummaryCliTest, KeepsStepsInOrderWhoeverWritesFirst) {
  Output(WriteSteps("5 1 7 6 2"));
  EXPECT_EQ(Steps("logs", "t"), std::vector({1, 2, 5, 6, 7}));
  Output(
      "seq 60 | shuf --random-source=sample.tflite | xargs -P8 -I{} sh -c "
      "'echo {} | toco-summary histogram - --tag p --logdir logs --step {}'");
  std::vector<int> all(60);
  std::iota(all.begin(), all.end(), 1);
  EXPECT_EQ(Steps("logs", "p"), all);
  EXPECT_EQ(Steps("logs", "t"), std::vector({1, 2, 5, 6, 7}));
  EXPECT_EQ(Run("toco-summary check logs").status, 0);
}

TEST_F(SummaryCliTest, WritesPastAKilledWriterAFullDiskAndOtherWriters) {
  Output(WriteSteps("1 2") + "; truncate -s -5 logs/*; " + WriteSteps("3") +
         "; touch logs/events.out.tfevents.9999999999.z; " + WriteSteps("4"));
  EXPECT_THAT(Refusal("ulimit -f 1; seq 9999 | toco-summary histogram - --tag "
                      "t --logdir logs --step 5"),
              HasSubstr("File too large"));
  Output(WriteSteps("6"));
  EXPECT_EQ(Steps("logs", "t"), std::vector({1, 3, 4, 6}));
}

TEST_F(SummaryCliTest, ChecksAndRepairs) {
  Output(WriteSteps("1 2 3") +
         "; cp logs/* whole; head -c -3 whole >cut; { head -c 40 whole; head "
         "-c 999 /dev/zero; tail -c +41 whole; } >zeros");
  Result result = Run("toco-summary check cut");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("cut tail"));
  result = Run("toco-summary check zeros --format json");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(
      result.out,
      R"({"path":"zeros","status":"damaged","records":4,"gaps":[{"offset":40,"bytes":999,"cause":"zeros"}]})"
      "\n");
  EXPECT_EQ(Run("toco-summary show zeros").status, 1);

  result = Run("toco-summary repair zeros -o mended && cmp mended whole");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(
      result.err,
      HasSubstr("skipped from byte 40: damage: a run of zeros (999 bytes)"));
  EXPECT_THAT(Refusal("toco-summary repair zeros -o zeros"),
              HasSubstr("also the output"));
  EXPECT_THAT(Refusal("toco-summary check sample.tflite"),
              HasSubstr("a .tflite model, not an event file"));
  EXPECT_THAT(Refusal("head -c 99 /dev/zero | toco-summary show -"),
              HasSubstr("no whole event"));
}

TEST_F(SummaryCliTest, WritesAModelsWeights) {
  const Json report = JsonOutput(
      "toco-summary weights sample.tflite --logdir logs --format json");
  EXPECT_EQ(report["histograms"].size(), 4);
  EXPECT_EQ(JsonOutput("toco-summary show logs --format json")["values_per_tag"]
                .size(),
            4);

  TfliteBuilder builder;
  builder.AddTensor("dead", {2}, kInt8, builder.AddBuffer("\7\7"));
  builder.AddTensor("broken", {2}, kFloat32,
                    builder.AddBuffer(BytesOf<float>(std::vector{1.F, NAN})));
  builder.AddTensor("short", {3}, kInt8, 1);
  dir().Write("odd.tflite", builder.Build());
  const Result result =
      Run("toco-summary weights odd.tflite --logdir logs --format json");
  EXPECT_EQ(result.status, 1);
  const Json odd = Json::parse(result.out);
  EXPECT_EQ(odd["constant"],
            Json::parse(R"([{"tag":"dead","value":7,"count":2}])"));
  EXPECT_EQ(odd["non_finite"],
            Json::parse(R"([{"tag":"broken","nans":1,"infinities":0}])"));
  EXPECT_EQ(odd["skipped"][0]["tag"], "short");
  EXPECT_THAT(Run("toco-summary weights odd.tflite --logdir logs").out,
              HasSubstr("2 histograms written (0 dequantized); 1 skipped, 1 "
                        "not finite, 1 constant"));
}

TEST_F(SummaryCliTest, WritesATrainingLogsFeatures) {
  dir().Write("a.jsonl",
              "{\"context\":\"f\",\"size\":[1,2],\"reward\":0.5}\n{\"context\":"
              "\"g\",\"size\":[3,9],\"reward\":1.5}\n");
  Output(
      "toco-train convert a.jsonl -o a.log.GZ && gzip -t <a.log.GZ && "
      "toco-summary log a.log.GZ --logdir logs --step 4");
  const Json point = JsonOutput(
      "toco-summary show logs --tag size --format json")["points"][0];
  EXPECT_EQ(point["step"], 4);
  EXPECT_EQ(point["count"], 4);
  EXPECT_EQ(point["sum"], 15);
  EXPECT_EQ(Steps("logs", "reward"), std::vector({4}));
}

}  // namespace
}  // namespace toco_log::test
