#include "libtoco_log/training/policy_runner.h"

#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string>

#include "libtoco_log/training/compile_job.h"
#include "tests/support/files.h"
#include "tests/support/graph_text.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

TensorSpec Int64Spec(const std::string& name, std::vector<int64_t> shape = {1},
                     int port = 0) {
  return ValueOf(
      TensorSpec::Create(name, ElementType::kInt64, std::move(shape), port));
}

std::string Int64Bytes(int64_t value) {
  std::string bytes;
  AppendElement(value, bytes);
  return bytes;
}

std::string OutputEntry(const std::string& key, const TensorSpec& spec) {
  return R"({"logging_name": ")" + key + R"(", "tensor_spec": )" +
         spec.ToJson() + "}";
}

// Its decision is 10 / size, and it also gives its step type as an int64.
class PolicyTestBase : public testing::Test {
 protected:
  PolicyTestBase() {
    dir_.Write("saved_model.pbtxt",
               MetaGraph("serve", Nodes(R"(
        action_size Placeholder dtype=DT_INT64 shape=[1]
        action_step_type Placeholder dtype=DT_INT32 shape=[-1]
        ten Const value=10 dtype=DT_INT32
        wide Cast ten SrcT=DT_INT32 DstT=DT_INT64
        ratio FloorDiv wide action_size T=DT_INT64 shapes=[1]
        step Cast action_step_type SrcT=DT_INT32 DstT=DT_INT64)"),
                         SignatureDef("s", "action_size", "ratio")));
    dir_.Write("output_spec.json",
               "[" + OutputEntry("choice", Int64Spec("ratio")) + "," +
                   OutputEntry("extra", Int64Spec("step")) + "]");
  }

  const TempDir& dir() const { return dir_; }

 private:
  TempDir dir_;
};

using OutputSpecsTest = PolicyTestBase;

TEST_F(OutputSpecsTest, MakesEachOfLlvmsRefusals) {
  const auto load = [&](const std::string& text) {
    return LoadOutputSpecs("", "choice", dir().Write("other", text));
  };
  const std::string first = "[" + OutputEntry("choice", Int64Spec("a"));
  EXPECT_EQ(ValueOf(LoadOutputSpecs(dir().Path(), "choice")).at(1).key(),
            "extra");
  EXPECT_ERROR(LoadOutputSpecs(dir().Path("absent"), "choice"),
               "output_spec.json: No such file");
  EXPECT_ERROR(load("["), "not valid JSON");
  EXPECT_ERROR(load("{}"), "expected an array");
  EXPECT_ERROR(load("[]"), "empty");
  EXPECT_ERROR(load(first + R"(, {"logging_name": "b"}])"),
               "entry 1: it needs a 'tensor_spec'");
  EXPECT_ERROR(load(first + R"(, {"tensor_spec": {}}])"),
               "entry 1: it needs a string 'logging_name'");
  EXPECT_ERROR(load(first + "," +
                    OutputEntry("b", ValueOf(TensorSpec::Create(
                                         "b", ElementType::kFloat64, {1}))) +
                    "]"),
               "entry 1: b: only int64_t, int32_t and float");
  EXPECT_ERROR(load(first + "," + OutputEntry("choice", Int64Spec("b")) + "]"),
               "an earlier entry is logged as");
  EXPECT_ERROR(LoadOutputSpecs(dir().Path(), "other"),
               "entry 0: the first output has to be the decision 'other'");
}

TEST_F(OutputSpecsTest, AreCheckedAgainstTheGraphWithoutTensorFlow) {
  const auto check = [&](const TensorSpec& spec) {
    return CheckOutputSpecs(dir().Path(), {{spec, "key"}});
  };
  EXPECT_THAT(ValueOf(check(Int64Spec("ratio"))), testing::IsEmpty());
  EXPECT_THAT(ValueOf(check(Int64Spec("step"))), testing::ElementsAre("key"));
  EXPECT_ERROR(check(Int64Spec("ratio", {1}, 1)),
               "entry 0 (key): the graph has no op 'ratio' with a port 1");
  EXPECT_ERROR(check(Int64Spec("ratio", {2})), "the shape [1]");
  EXPECT_ERROR(check(Int64Spec("ten")), "gives int32");
}

class EvaluatorTest : public PolicyTestBase {
 protected:
  void SetUp() override {
    if (std::getenv("TOCO_LIBTENSORFLOW") == nullptr)
      GTEST_SKIP() << "needs libtensorflow";
  }
};

TEST_F(EvaluatorTest, ChecksSpecsAndStaysInvalidAfterAFailure) {
  EXPECT_ERROR(LoadSavedModel(dir().Path(), {"train"}), "train");
  const auto model = ValueOf(LoadSavedModel(dir().Path()));
  EXPECT_ERROR(ModelEvaluator::Create(model, {Int64Spec("absent")}, {}),
               "no op 'absent'");
  EXPECT_ERROR(ModelEvaluator::Create(model, {}, {Int64Spec("ratio", {1}, 1)}),
               "port 1");
  EXPECT_ERROR(
      ModelEvaluator::Create(model, {Int64Spec("action_step_type")}, {}),
      "has int32");
  EXPECT_ERROR(
      ModelEvaluator::Create(model, {Int64Spec("action_size", {2})}, {}),
      "the shape [1]");

  ModelEvaluator evaluator = ValueOf(ModelEvaluator::Create(
      model, {Int64Spec("action_size")}, {Int64Spec("ratio")}));
  EXPECT_ERROR(evaluator.SetInput(0, "abc"), "no input 0 of 3 bytes");
  EXPECT_OK(evaluator.SetInput(0, Int64Bytes(5)));
  EXPECT_OK(evaluator.Run());
  EXPECT_EQ(evaluator.Output(0), Int64Bytes(2));
  EXPECT_OK(evaluator.SetInput(0, Int64Bytes(0)));
  EXPECT_ERROR(evaluator.Run(), "division by zero");
  EXPECT_FALSE(evaluator.IsValid());
  EXPECT_ERROR(evaluator.SetInput(0, Int64Bytes(5)), "division by zero");
  EXPECT_ERROR(evaluator.Run(), "division by zero");
}

TEST_F(EvaluatorTest, ThePolicyNeedsEveryFeatureThatItReads) {
  const TrainedPolicy policy = ValueOf(LoadPolicy(dir().Path(), "choice"));
  PolicyRunner runner =
      ValueOf(PolicyRunner::Create(policy, {Int64Spec("size")}));
  EXPECT_ERROR(runner.Run({}), "feature 0 was not given");
}

TEST_F(OutputSpecsTest, TensorFlowIsLookedForInAPrefixsLibFolder) {
  std::filesystem::create_directory(dir().Path("lib"));
  dir().Write("lib/libtensorflow.so.2", "not a library");
  EXPECT_ERROR(LoadPolicy(dir().Path(), "choice", "", dir().Path()),
               "/lib/libtensorflow.so.2: ");
}

TEST_F(EvaluatorTest, TheRunnerLogsInLlvmsOrder) {
  const TrainedPolicy policy = ValueOf(LoadPolicy(dir().Path(), "choice"));
  TrainingRunner runner = ValueOf(TrainingRunner::Create(
      &policy, {.features = {Int64Spec("inlining_default"), Int64Spec("unused"),
                             Int64Spec("size")},
                .reward = Int64Spec("delta_size"),
                .advice = Int64Spec("choice")}));
  const std::array features = {Int64Bytes(1), Int64Bytes(7), Int64Bytes(2)};
  EXPECT_EQ(ValueOf(runner.Decide(std::array<std::string_view, 3>{
                features[0], features[1], features[2]})),
            Int64Bytes(5));
  EXPECT_ERROR(runner.Decide({}), "number and sizes");
  EXPECT_OK(runner.logger().LogInt64Reward(-4));
  std::ostringstream log;
  EXPECT_OK(runner.logger().Flush(log, LogFormat::kCsv));
  EXPECT_EQ(log.str(),
            "context,observation,unused,size,extra,inlining_default,choice,"
            "delta_size\n,0,7,2,0,1,5,-4\n");
}

TEST(CompileJobTest, WritesNothingOfItsProject) {
  const TempDir dir;
  std::vector<CompileJob> jobs = ValueOf(ReadCompileCommands(
      dir.Write("commands", R"([{"directory": "/b", "file": "a.cc",
      "command": "cc -DX=\"a \\\"b\\\"\" 'c d' e\\ f -MD -MT a.o -MFa.d -Wp,-MMD,x -oa.o -save-temps=obj -c a.cc"}])")));
  EXPECT_EQ(jobs.at(0).ObjectPath(), "a.o");
  jobs[0].RedirectTo("/t.o");
  EXPECT_THAT(jobs[0].command,
              testing::ElementsAre("cc", "-DX=a \"b\"", "c d", "e f", "-c",
                                   "a.cc", "-o", "/t.o"));
  EXPECT_ERROR(ReadCompileCommands(dir.Write("bad", R"([{"file": "a"}])")),
               "entry 0: it needs");
}

}  // namespace
}  // namespace toco_log::test
