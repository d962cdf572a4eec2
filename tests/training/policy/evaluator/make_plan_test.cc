// What each op computes is tested against the interpreter, in
// tests/interop/policy_ops_test.py. These are the models that must not run.

#include "libtoco_log/src/training/policy/evaluator/make_plan.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/tensor/elements.h"
#include "tests/support/model_text.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

using evaluator::MakePlan;
using evaluator::Plan;
using evaluator::PlanRunner;
using testing::ElementsAre;

// As DescribedModel, with bytes for the constants, which must all be int32.
LoadedModel WithConstants(std::string_view description) {
  LoadedModel loaded = DescribedModel(description);
  const Subgraph& graph = loaded.model.subgraphs.front();
  std::string data;
  for (const auto& [tensor, values] : graph.small_constants) {
    loaded.model.buffers[*graph.tensors[tensor].buffer] = {
        data.size(), values.size() * sizeof(int32_t)};
    for (const double value : values)
      AppendElement(static_cast<int32_t>(value), data);
  }
  loaded.data = Bytes(std::move(data));
  return loaded;
}

absl::StatusOr<Plan> PlanOf(std::string_view description) {
  return MakePlan(WithConstants(description));
}

// The first output, for the elements of each input.
template <typename T>
absl::StatusOr<std::vector<int64_t>> RunOnce(
    std::string_view description, const std::vector<std::vector<T>>& inputs) {
  const Plan plan = ValueOf(PlanOf(description));
  PlanRunner runner(plan);
  for (size_t index = 0; index < inputs.size(); ++index) {
    std::ranges::copy(BytesOf<T>(inputs[index]),
                      runner.Input(plan.inputs.at(index)));
  }
  TOCO_RETURN_IF_ERROR(runner.Run());
  std::vector<int64_t> numbers(plan.outputs.at(0).value.count());
  for (size_t index = 0; index < numbers.size(); ++index)
    numbers[index] = ElementAt<int64_t>(runner.Output(plan.outputs[0]), index);
  return numbers;
}

TEST(MakePlanTest, OneMessageNamesAllThatTheEvaluatorLacks) {
  const auto plan = PlanOf(R"(
      CONV_2D f32[1,4] > a:f32[1,4]
      CONV_2D a > b:f32[1,4]
      ADD b b > c:f32[1,4] fused_activation_function=TANH
      FULLY_CONNECTED c f32[4,4] > d:f32[1,4] weights_format=SHUFFLED4x16INT8
      Mystery d > e:f32[1,4]
      FlexErf e > f:f32[1,4]
      SOFTMAX i32[4] > i32[4]
      MUL f f > g:f32[1,4] fused_activation_function=9
      NEG g > h:f32[1,4] unknown_fields=3:ff
      TANH h > i8[1,4]@0.5)");
  EXPECT_EQ(MessageOf(plan.status()),
            "the evaluator does not run "
            "ADD with fused_activation_function=TANH; CONV_2D; "
            "FULLY_CONNECTED with weights_format=SHUFFLED4x16INT8; "
            "MUL with fused_activation_function=9; "
            "NEG with an option that is too new; SOFTMAX on int32; "
            "TANH on quantized int8; an output on quantized int8; "
            "the custom op Mystery; the select op Erf");
}

TEST(MakePlanTest, RefusesWhatWouldLeaveItsMemory) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"ADD f32[2] f32[3] > f32[3]", "[2] and [3] do not broadcast"},
      {"ADD f32[2] i64[2] > f32[2]", "its inputs are float32 and int64"},
      {"ADD f32[2] - > f32[2]", "wrong number of inputs"},
      {"NEG f32[2] > f32[2] f32[2]", "wrong number of outputs"},
      {"NEG f32[2] > i64[2]", "it gives float32, but its output is int64"},
      {"NEG x:f32[2] > x", "read before it is written"},
      {"NEG x:f32[2] > y:f32[2]; ABS x > y", "written twice"},
      {"NEG i32[3]=1,2 > i32[3]", "it has 8 bytes, but its shape needs 12"},
      {"RESHAPE f32[6] i32[2]=4,-1 > f32[1]", "do not fit together"},
      {"RESHAPE f32[6] i32[2]=-1,-1 > f32[1]", "negative size"},
      {"RESHAPE f32[6] i32[2] > f32[1]", "depends on the model's inputs"},
      {"SLICE f32[4] i32[1]=3 i32[1]=2 > f32[2]", "outside axis 0"},
      {"SLICE f32[4] i32[1]=-1 i32[1]=2 > f32[2]", "outside axis 0"},
      {"STRIDED_SLICE f32[4] a:i32[1]=4 a a > f32[] shrink_axis_mask=1",
       "outside axis 0"},
      {"STRIDED_SLICE f32[4] a:i32[1]=0 a a > f32[1]", "do not fit together"},
      {"STRIDED_SLICE f32[4] a:i32[2]=1,1 a a > f32[1]", "do not fit together"},
      {"STRIDED_SLICE f32[4] a:i32[1] a i32[1]=1 > f32[1]", "depends on the"},
      {"SLICE f32[4] i32[1] i32[1]=-1 > f32[1]", "depends on the"},
      {"TRANSPOSE f32[2,3] i32[2]=1,1 > f32[3,3]", "do not fit together"},
      {"REVERSE_V2 f32[3] i32[2]=0,0 > f32[3]", "do not fit together"},
      {"CONCATENATION f32[2,3] f32[3,3] > f32[1] axis=1", "do not fit"},
      {"PACK f32[2] f32[] > f32[2,2] axis=1", "do not fit together"},
      {"SPLIT_V f32[4] i32[2]=9,-1 i32[]=0 > f32[1] f32[1]", "do not fit"},
      {"UNPACK f32[1] > f32[] f32[]", "do not fit together"},
      {"PAD f32[4] i32[1,2]=-1,0 > f32[3]", "do not fit together"},
      {"SUM f32[4] i32[1]=1 > f32[]", "no axis 1 among 1"},
      {"ARG_MAX f32[2,0] i32[]=1 > i64[2]", "an axis of size 0"},
      {"TOPK_V2 f32[4] i32[]=5 > f32[5] i32[5]", "do not fit together"},
      {"GATHER f32[2,3] i32[3,1] > f32[1] axis=1 batch_dims=1", "do not fit"},
      {"GATHER_ND f32[2] i32[2] > f32[]", "do not fit together"},
      {"FULLY_CONNECTED f32[1,4] f32[2,3] > f32[1,2]", "do not fit together"},
      {"FULLY_CONNECTED f32[1,3] f32[2,3] f32[1] > f32[1,2]", "do not fit"},
      {"BATCH_MATMUL f32[2,3] f32[2,3] > f32[2,3]", "do not fit together"},
      {"RANGE a:i32[]=0 i32[]=5 a > i32[5]", "no range goes from 0 to 5 by 0"},
      {"DIV a:i32[]=0 a > i32[]", "operator 0 (DIV): division by zero"},
  };
  for (const auto& [description, cause] : cases) {
    SCOPED_TRACE(description);
    EXPECT_ERROR(PlanOf(description), cause);
  }
}

TEST(MakePlanTest, RefusesHugeModelsBeforeItAllocates) {
  for (const char* description : {
           "NEG f32[2147483647,2147483647,2147483647] > f32[1]",
           "NEG f32[0,2147483647,2147483647] > f32[1]",
           "NEG f32[40000000] > f32[1]",
           "FILL i32[2]=2147483647,2147483647 i32[]=1 > i32[1]",
           "TILE f32[9,9] i32[2]=2147483647,2147483647 > f32[1]",
           "RANGE i32[]=-2147483648 i32[]=2147483647 i32[]=1 > i32[1]",
           "ONE_HOT i32[9] i32[]=2147483647 f32[] f32[] > f32[1]",
       }) {
    SCOPED_TRACE(description);
    EXPECT_ERROR(PlanOf(description), "need more than 256 MiB");
  }
  EXPECT_ERROR(PlanOf("BATCH_MATMUL a:f32[2000,2000] a > f32[1]"),
               "more than 268435456 operations");
  EXPECT_ERROR(PlanOf("MULTINOMIAL f32[1,100000] i32[]=100000 > i64[1]"),
               "more than 268435456 operations");
}

TEST(MakePlanTest, RefusesTooManyInputs) {
  std::string description = "ADD_N";
  for (int input = 0; input < 4096; ++input) description += " f32[]";
  EXPECT_OK(PlanOf(description + " > f32[]"));
  EXPECT_ERROR(PlanOf(description + " f32[] > f32[]"), "over 4096 inputs");
}

TEST(MakePlanTest, ShapesAndConstantsCostNoStep) {
  const Plan plan = ValueOf(PlanOf(R"(
      SHAPE x:f32[?,2,3] > shape:i32[3]
      REDUCE_PROD shape i32[1]=0 > count:i32[1] keep_dims=1
      RESHAPE x count > flat:f32[?]
      SLICE flat i32[1]=2 i32[1]=-1 > f32[?])"));
  EXPECT_THAT(plan.steps, testing::IsEmpty());
  EXPECT_THAT(plan.outputs.at(0).value.shape, ElementsAre(4));
}

TEST(PlanRunnerTest, TheLowestIntegerOverMinusOneWrapsAround) {
  const std::vector<std::vector<int64_t>> operands = {{INT64_MIN, -7}, {-1, 2}};
  const auto divide = [&](const std::string& op) {
    return ValueOf(RunOnce(op + " i64[2] i64[2] > i64[2]", operands));
  };
  EXPECT_THAT(divide("DIV"), ElementsAre(INT64_MIN, -3));
  EXPECT_THAT(divide("FLOOR_DIV"), ElementsAre(INT64_MIN, -4));
  EXPECT_THAT(divide("FLOOR_MOD"), ElementsAre(0, 1));
}

TEST(PlanRunnerTest, AnIntegerDivisionByZeroFails) {
  EXPECT_ERROR(RunOnce<int64_t>("DIV i64[2] i64[2] > i64[2]", {{1, 1}, {1, 0}}),
               "operator 0 (DIV): division by zero");
}

TEST(PlanRunnerTest, ASliceAtAnIndexFromTheInputsStaysInside) {
  for (const int64_t start : {int64_t{-3}, int64_t{2}, INT64_MAX, INT64_MIN}) {
    for (const char* description : {"SLICE i64[2] i64[1] i32[1]=1 > i64[1]",
                                    "STRIDED_SLICE i64[2] a:i64[1] a i32[1]=1 "
                                    "> i64[] shrink_axis_mask=1"})
      EXPECT_ERROR(RunOnce<int64_t>(description, {{5, 6}, {start}}), "outside");
  }
}

TEST(PlanRunnerTest, ArgMaxStepsOverNanUnlessItComesFirst) {
  const auto picks = RunOnce<float>("ARG_MAX f32[2,3] i32[]=1 > i64[2]",
                                    {{1, NAN, 2, NAN, 1, 2}});
  EXPECT_THAT(ValueOf(picks), ElementsAre(2, 0));
}

TEST(PlanRunnerTest, NeverSamplesAClassWhoseLogitIsMinusInfinity) {
  const auto sample = [](const std::vector<float>& logits) {
    return RunOnce<float>("MULTINOMIAL f32[1,3] i32[]=4000 > i64[1,4000]",
                          {logits});
  };
  const auto picks = ValueOf(sample({0, -HUGE_VALF, std::log(3.F)}));
  EXPECT_NEAR(std::ranges::count(picks, 2), 3000, 100);
  EXPECT_EQ(std::ranges::count(picks, 1), 0);
  EXPECT_THAT(ValueOf(sample({-HUGE_VALF, NAN, -HUGE_VALF})), testing::Each(1));
  EXPECT_ERROR(sample({-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}),
               "operator 0 (MULTINOMIAL): every logit is -inf");
  // Other inputs draw other numbers, though their distribution is the same.
  EXPECT_NE(ValueOf(sample({1, 1, 1})), ValueOf(sample({2, 2, 2})));
}

}  // namespace
}  // namespace toco_log::test
