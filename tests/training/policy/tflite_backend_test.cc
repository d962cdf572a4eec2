#include "libtoco_log/src/training/policy/tflite_backend.h"

#include <gmock/gmock.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <future>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/training/model_evaluator.h"
#include "tests/support/files.h"
#include "tests/support/graph_text.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"

namespace {
thread_local size_t allocation_count = 0;
}  // namespace

// The linker sends calls of malloc and of operator new here.
// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage)
extern "C" {
void* __real_malloc(size_t size);
void* __real__Znwm(size_t size);
void* __wrap_malloc(size_t size) {
  ++allocation_count;
  return __real_malloc(size);
}
void* __wrap__Znwm(size_t size) {
  ++allocation_count;
  return __real__Znwm(size);
}
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)

namespace toco_log::test {
namespace {

TensorSpec FloatSpec(const std::string& name, std::vector<int64_t> shape) {
  return ValueOf(
      TensorSpec::Create(name, ElementType::kFloat32, std::move(shape)));
}

std::string FloatBytes(const std::vector<float>& values) {
  return std::string(BytesOf<float>(values));
}

// Its folder has a model.tflite in which y = x + x, on float [1,2].
class TfliteEvaluatorTest : public testing::Test {
 protected:
  TfliteEvaluatorTest() {
    TfliteBuilder builder;
    const int32_t x = builder.AddTensor("x:0", {1, 2});
    const int32_t y = builder.AddTensor("y", {1, 2});
    builder.AddOp(builder.AddCode(kAdd), {x, x}, {y});
    builder.subgraph().inputs = {x, builder.AddTensor("unread:0", {1})};
    builder.subgraph().outputs = {y};
    dir_.Write("model.tflite", builder.Build());
  }

  const TempDir& dir() const { return dir_; }

  absl::StatusOr<ModelEvaluator> Create(const std::vector<TensorSpec>& inputs,
                                        const std::string& output = "y") const {
    return ModelEvaluator::Create(ValueOf(LoadSavedModel(dir_.Path())), inputs,
                                  {FloatSpec(output, {2})});
  }

 private:
  TempDir dir_;
};

TEST_F(TfliteEvaluatorTest, ChecksSpecsAndKeepsItsInputs) {
  const auto model = ValueOf(LoadSavedModel(dir().Path()));
  EXPECT_TRUE(IsTflite(*model));
  EXPECT_TRUE(HasOperation(*model, "x"));
  EXPECT_FALSE(HasOperation(*model, "z"));
  EXPECT_ERROR(Create({}), "no value is given for x:0");
  EXPECT_ERROR(Create({FloatSpec("x", {3})}),
               "has float32 [1,2], not float [3]");
  EXPECT_ERROR(Create({FloatSpec("x", {2})}, "z"), "no output 'z:0', only y");

  ModelEvaluator evaluator = ValueOf(Create({FloatSpec("x", {2})}));
  EXPECT_EQ(evaluator.Output(0), "");
  EXPECT_OK(evaluator.Run());
  EXPECT_EQ(evaluator.Output(0), FloatBytes({0, 0}));
  EXPECT_OK(evaluator.SetInput(0, FloatBytes({1, 2.5})));
  EXPECT_ERROR(evaluator.SetInput(1, ""), "no input 1 of 0 bytes");
  for (int round = 0; round < 2; ++round) {
    EXPECT_OK(evaluator.Run());
    EXPECT_EQ(evaluator.Output(0), FloatBytes({2, 5}));
  }
  EXPECT_EQ(evaluator.Output(1), "");
}

TEST_F(TfliteEvaluatorTest, TheSavedModelBesideItGivesWhatItLacks) {
  if (std::getenv("TOCO_LIBTENSORFLOW") == nullptr)
    GTEST_SKIP() << "needs libtensorflow";
  dir().Write("saved_model.pbtxt", MetaGraph("serve", Nodes(R"(
                x Placeholder dtype=DT_FLOAT shape=[2]
                inner Neg x T=DT_FLOAT)"),
                                             SignatureDef("s", "x", "inner")));
  ModelEvaluator evaluator = ValueOf(Create({FloatSpec("x", {2})}, "inner"));
  EXPECT_OK(evaluator.SetInput(0, FloatBytes({1, 2})));
  EXPECT_OK(evaluator.Run());
  EXPECT_EQ(evaluator.Output(0), FloatBytes({-1, -2}));
}

TEST(FitsElementsTest, IgnoresSizesOfOneButNotTheOrderOfAxes) {
  EXPECT_TRUE(FitsElements(FloatSpec("x", {1}), {}));
  EXPECT_TRUE(FitsElements(FloatSpec("x", {6}), {1, 6}));
  EXPECT_TRUE(FitsElements(FloatSpec("x", {6}), {1, 2, 3}));
  EXPECT_TRUE(FitsElements(FloatSpec("x", {2, 3}), {1, 2, 3}));
  EXPECT_FALSE(FitsElements(FloatSpec("x", {3, 2}), {1, 2, 3}));
  EXPECT_FALSE(FitsElements(FloatSpec("x", {1}), {1, 6}));
}

// Runs over the fuzzer's seeds, which have every op between them.
class EveryOpTest : public testing::TestWithParam<const char*> {
 protected:
  EveryOpTest() {
    const std::string path = dir_.Write(
        "model.tflite", ReadFile(SourcePath("tests/fuzz/inputs/policy/") +
                                 GetParam() + ".tflite"));
    model_ = ValueOf(LoadSavedModel(dir_.Path()));
    const evaluator::Plan plan = ValueOf(LoadPlan(path, {}));
    inputs_ = SpecsOf(plan.inputs);
    outputs_ = SpecsOf(plan.outputs);
  }

  ModelEvaluator Create() const {
    return ValueOf(ModelEvaluator::Create(model_, inputs_, outputs_));
  }

  // The bytes of each input, with 1 in every element.
  std::vector<std::string> Ones() const {
    std::vector<std::string> ones(inputs_.size());
    for (size_t index = 0; index < ones.size(); ++index) {
      while (ones[index].size() < inputs_[index].byte_size())
        AppendNumber(inputs_[index], 1, ones[index]).IgnoreError();
    }
    return ones;
  }

  static absl::Status Step(ModelEvaluator& evaluator,
                           const std::vector<std::string>& inputs) {
    absl::Status status;
    for (size_t index = 0; index < inputs.size(); ++index)
      status.Update(evaluator.SetInput(index, inputs[index]));
    status.Update(evaluator.Run());
    return status;
  }

 private:
  static std::vector<TensorSpec> SpecsOf(
      const std::vector<evaluator::Plan::Port>& ports) {
    std::vector<TensorSpec> specs;
    for (const evaluator::Plan::Port& port : ports) {
      const PortName name = SplitPortName(port.name);
      if (port.value.count() == 0) continue;
      specs.push_back(ValueOf(TensorSpec::Create(
          std::string(name.op), port.value.type,
          {static_cast<int64_t>(port.value.count())}, name.port)));
    }
    return specs;
  }

  TempDir dir_;
  std::shared_ptr<const PolicyModel> model_;
  std::vector<TensorSpec> inputs_;
  std::vector<TensorSpec> outputs_;
};

TEST_P(EveryOpTest, AStepAllocatesNothing) {
  ModelEvaluator evaluator = Create();
  const std::vector<std::string> ones = Ones();
  const size_t before = allocation_count;
  const bool has_output =
      Step(evaluator, ones).ok() && !evaluator.Output(0).empty();
  EXPECT_EQ(allocation_count, before);
  EXPECT_TRUE(has_output);
  evaluator = Create();
  EXPECT_GT(allocation_count, before);
}

TEST_P(EveryOpTest, ThreadsShareAModel) {
  const auto run = [this] {
    ModelEvaluator evaluator = Create();
    evaluator.SetSeed(5);
    for (int step = 0; step < 20; ++step) EXPECT_OK(Step(evaluator, Ones()));
    std::vector<std::string> outputs;
    while (!evaluator.Output(outputs.size()).empty())
      outputs.emplace_back(evaluator.Output(outputs.size()));
    return outputs;
  };
  auto other = std::async(std::launch::async, run);
  const std::vector<std::string> outputs = run();
  EXPECT_FALSE(outputs.empty());
  EXPECT_EQ(outputs, other.get());
}

INSTANTIATE_TEST_SUITE_P(Seeds, EveryOpTest,
                         testing::Values("binary", "evict", "gather", "layer",
                                         "random", "reduction", "shape",
                                         "unary"));

}  // namespace
}  // namespace toco_log::test
