#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/tensor/elements.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/files.h"
#include "tests/support/tflite_builder.h"

namespace toco_log::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// Its folder is a policy that decides the sum of two int64 inputs.
class TflitePolicyTest : public CliTest {
 protected:
  void SavePolicy(const std::string& first, const std::string& second,
                  int32_t op = kAdd) const {
    constexpr int8_t kInt64 = 4;
    TfliteBuilder builder;
    const int32_t a = builder.AddTensor(first + ":0", {1}, kInt64);
    const int32_t b = builder.AddTensor(second + ":0", {}, kInt64);
    const int32_t sum = builder.AddTensor("call:0", {1}, kInt64);
    builder.AddOp(builder.AddCode(op), {a, b}, {sum});
    builder.subgraph().inputs = {a, b,
                                 builder.AddTensor("action_reward:0", {1}),
                                 builder.AddTensor("action_spare:0", {1})};
    builder.subgraph().outputs = {sum};
    dir().Write("model.tflite", builder.Build());
    dir().Write("output_spec.json", std::string(kOutputSpecs));
    dir().Write("log", R"({"context": "f", "num_loops": 1, "extra": 10}
{"context": "g", "num_loops": 2, "extra": 20}
{"context": "f", "num_loops": 3, "extra": 30}
)");
  }

  static constexpr std::string_view kOutputSpecs =
      R"([{"logging_name":"inlining_decision","tensor_spec":)"
      R"({"name":"call","type":"int64_t","port":0,"shape":[1]}}])";
};

TEST_F(TflitePolicyTest, RowsNumberTheStepsOfEachContextInEachLog) {
  SavePolicy("action_num_loops", "action_extra");
  const std::string rows =
      R"({"context":"f","observation":0,"inlining_decision":[11]}
{"context":"g","observation":0,"inlining_decision":[22]}
{"context":"f","observation":1,"inlining_decision":[33]}
)";
  std::string stream =
      R"({"features":[{"name":"num_loops","type":"int64_t","port":0,"shape":[1]},)"
      R"({"name":"extra","type":"int64_t","port":0,"shape":[1]}]})"
      "\n";
  for (const int64_t step : {1, 2, 3}) {
    stream += fmt::format("{{\"context\":\"{}\"}}\n{{\"observation\":{}}}\n",
                          step == 2 ? 'g' : 'f', step / 3);
    AppendElement(step, stream);
    AppendElement(10 * step, stream);
    stream += '\n';
  }
  dir().Write("stream", stream);
  EXPECT_EQ(Run("toco-train eval --policy . stream stream").out, rows + rows);
}

TEST_F(TflitePolicyTest, AFeatureThatIsNotSentIsNeverZeros) {
  SavePolicy("action_a", "action_b");
  EXPECT_THAT(Refusal("toco-train eval --policy . log"),
              HasSubstr("features that the compiler does not send: a, b"));
}

TEST_F(TflitePolicyTest, SpecsNamesWhatTheCompilerDoesNotSend) {
  SavePolicy("action_num_loops", "action_extra");
  EXPECT_THAT(Output("toco-train specs ."), ContainsRegex("\nextra +int64"));
  EXPECT_EQ(JsonOutput("toco-train specs . --format json"),
            Json::parse(kOutputSpecs));
  EXPECT_THAT(Output("toco-train specs . log"), HasSubstr("sends every"));

  const Result result =
      Run("toco-train specs . --advisor inliner --format json");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("does not send: extra\n"));
  const Json report = Json::parse(result.out);
  std::vector<std::string> sources;
  for (const Json& input : report["inputs"]) sources.push_back(input["source"]);
  EXPECT_THAT(sources, testing::ElementsAre("missing", "feature",
                                            "training_only", "unread"));

  EXPECT_THAT(Run("toco-train specs . --advisor regalloc").err,
              HasSubstr("the compiler asks for index_to_evict"));
  dir().Write("floats", R"({"num_loops": 1, "extra": 0.5})");
  EXPECT_THAT(Run("toco-train specs . log floats").err,
              HasSubstr("wants extra as int64 [], which is sent as float"));
  EXPECT_THAT(Refusal("toco-train specs output_spec.json log"),
              HasSubstr("to check inputs, name a folder"));
}

TEST_F(TflitePolicyTest, SpecsFindsAnInputThatNoFeatureCanFeed) {
  SavePolicy("action_num_loops", "serving_default_extra");
  const Result result = Run("toco-train specs .");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err,
              HasSubstr("no feature can feed serving_default_extra"));
}

TEST_F(TflitePolicyTest, RefusesWhatItCannotRunOrWouldDestroy) {
  SavePolicy("action_num_loops", "action_extra");
  EXPECT_THAT(Refusal("toco-train eval --policy . log --seed -1"),
              HasSubstr("--seed: '-1' is not a number"));
  Refusal("toco-train eval --policy . log -o model.tflite");
  SavePolicy("action_num_loops", "action_extra", kConv2d);
  for (const char* command : {"eval log --policy .", "specs ."}) {
    EXPECT_THAT(Refusal(fmt::format("toco-train {}", command)),
                HasSubstr("model.tflite: the evaluator does not run CONV_2D"));
  }
  EXPECT_THAT(
      Refusal("rm model.tflite; toco-train eval --policy . log"),
      HasSubstr("not a folder with a model.tflite or a saved_model.pb"));
}

void ExpectOutputsNear(const Json& row, const Json& expected) {
  for (const auto& [key, values] : expected.items()) {
    ASSERT_EQ(row[key].size(), values.size());
    for (size_t index = 0; index < values.size(); ++index)
      EXPECT_NEAR(row[key][index], values[index], 1e-4) << row;
  }
}

TEST_F(TflitePolicyTest, GivesTheInterpretersOutputsForRealPolicies) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [name, log] :
       {std::pair("policies/cloned", "reference/mlgo/inliner_clang22.log"),
        std::pair("policies/evict", "policies/regalloc_clang22.log")}) {
    const Result result =
        Run(fmt::format("toco-train eval --policy {} {}",
                        Quoted(SharedPath(name)), Quoted(SharedPath(log))));
    const std::string text = ReadFile(SharedPath(name) + ".expected.jsonl");
    const auto rows = Split(result.out, '\n');
    const auto expected = Split(text, '\n');
    ASSERT_EQ(rows.size(), expected.size()) << result.err;
    for (size_t step = 0; step < rows.size(); ++step)
      ExpectOutputsNear(Json::parse(rows[step]), Json::parse(expected[step]));
  }
}

}  // namespace
}  // namespace toco_log::test
