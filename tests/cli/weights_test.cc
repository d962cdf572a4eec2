#include <gmock/gmock.h>

#include <string>

#include "libtoco_log/src/io/text/json.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/files.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {
namespace {

using testing::HasSubstr;

// Has the checkpoint in `run`, and a SavedModel without its variables in
// `loop`.
class WeightsCliTest : public CliTest {
 protected:
  WeightsCliTest() {
    Output("cp -r " + Quoted(SourcePath("tests/data/checkpoint")) +
           " run && cp -r " + Quoted(SourcePath("tests/data/loop")) + " loop");
  }

  static std::string Weights(const std::string& path) {
    return "toco-summary weights " + path + " --logdir logs --format json";
  }
};

TEST_F(WeightsCliTest, FindsACheckpointByAnyOfItsPaths) {
  const Json report = JsonOutput(Weights("run/c"));
  EXPECT_EQ(report["histograms"][1], Json::parse(R"({"tag":"dense/kernel",
    "type":"float32","dequantized":false,"count":200,"min":0,"max":199,
    "checkpoint_key":"kernel/.ATTRIBUTES/VARIABLE_VALUE"})"));
  EXPECT_EQ(report["skipped"],
            Json::parse(R"([{"tag":"note","reason":"its type is string"}])"));
  for (const char* path : {"run", "run/c.index", "run/c.data-00001-of-00002"})
    EXPECT_EQ(JsonOutput(Weights(path)), report) << path;

  Output("touch run/d.index");
  EXPECT_THAT(Refusal(Weights("run")), HasSubstr("it has 2 checkpoints"));
  for (const std::string latest :
       {"c", "/moved/c", "./run/c", R"(C:\\run\\c)"}) {
    dir().Write(
        "run/checkpoint",
        AsPowerShellSaves("model_checkpoint_path: \"" + latest +
                          "\"\nall_model_checkpoint_timestamps: 1.5\n"));
    EXPECT_EQ(JsonOutput(Weights("run")), report) << latest;
  }
  dir().Write("run/checkpoint", "model_checkpoint_path: \"e\"");
  EXPECT_THAT(Refusal(Weights("run/checkpoint")),
              HasSubstr("run/e.index is missing"));
}

TEST_F(WeightsCliTest, WritesNothingForACheckpointThatIsNotWhole) {
  const std::string shard = "run/c.data-00001-of-00002";
  for (const char* input : {"run/c.index", shard.c_str()})
    EXPECT_THAT(Refusal(Weights("run/c") + " -o " + input), HasSubstr("input"));
  Output("rm -rf logs");
  dir().Write(shard, std::string(dir().Read(shard).size(), '\0'));
  EXPECT_THAT(Refusal(Weights("run")), HasSubstr("its checksum differs"));
  dir().Write(shard, "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_THAT(Refusal(Weights("run")), HasSubstr("run git lfs pull"));
  Output("rm " + shard);
  EXPECT_THAT(Refusal(Weights("run")),
              HasSubstr(shard + ": this shard of the checkpoint is missing"));
  EXPECT_THAT(Refusal(Weights("loop")),
              HasSubstr("variables/variables.index is not beside it"));
  EXPECT_THAT(dir().List(), testing::Not(testing::Contains("logs")));
}

TEST_F(WeightsCliTest, FailsIfItWritesNoHistogram) {
  TfliteBuilder builder;
  dir().Write("none.tflite", builder.Build());
  EXPECT_THAT(Refusal(Weights("none.tflite")), HasSubstr("it has no weights"));
  builder.AddTensor("short", {3}, kInt8, builder.AddBuffer("\1"));
  dir().Write("skipped.tflite", builder.Build());
  const Result result = Run(Weights("skipped.tflite"));
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(Json::parse(result.out)["skipped"][0]["tag"], "short");
  EXPECT_THAT(result.err, HasSubstr("every tensor was skipped"));
}

}  // namespace
}  // namespace toco_log::test
