// Uses toco_log::training as the manual shows.

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "expect.h"
#include "libtoco_log/training/compiler_host.h"
#include "libtoco_log/training/logger.h"
#include "libtoco_log/training/model_evaluator.h"
#include "libtoco_log/training/output_specs.h"
#include "libtoco_log/training/policy_runner.h"
#include "libtoco_log/training/training_reader.h"
#include "libtoco_log/training/training_writer.h"

namespace toco_log {
namespace {

void UseTrainingLogs(const std::string& data) {
  const TensorSpec size =
      ValueOf(TensorSpec::Create("size", ElementType::kInt64, {1}));
  Logger logger = ValueOf(Logger::Create({{size, "bytes"}}, size, false));
  Expect(logger.LogInt64(0, std::vector<int64_t>{7}).ok());
  Expect(!logger.LogFloat(0, std::vector<float>{7}).ok());
  std::ostringstream csv;
  Expect(logger.Flush(csv, LogFormat::kCsv).ok());
  Expect(csv.str() == "context,observation,bytes\n,0,7\n");

  std::string lines;
  TrainingWriter writer(LogFormat::kJsonl, [&](std::string_view bytes) {
    lines += bytes;
    return absl::OkStatus();
  });
  LogVisitor visitor;
  visitor.trajectory = [&](const Trajectory& steps) {
    return writer.Add(steps);
  };
  Expect(ReadTrainingLog(data + "/stored/training.log", {}, visitor).ok());
  Expect(writer.Finish().ok() && Has(lines, R"("size":[3,4])"));
}

void UsePolicies(const std::string& data) {
  const std::string folder = data + "/cloned";
  const std::vector<LoggedFeatureSpec> outputs =
      ValueOf(LoadOutputSpecs(folder, "inlining_decision"));
  const auto model = ValueOf(LoadSavedModel(folder));
  Expect(IsTflite(*model));
  // The policy reads features, so it cannot run without any.
  Expect(!ModelEvaluator::Create(model, {}, {outputs[0].spec}).ok());
  Expect(!PolicyRunner::Create(ValueOf(LoadPolicy(folder, "")), {}).ok());

  const TensorSpec own = outputs[0].spec.Renamed(std::string(kDefaultDecision));
  TrainingRunner runner = ValueOf(
      TrainingRunner::Create(nullptr, {{own}, {}, own.Renamed("decision")}));
  const std::string yes(own.byte_size(), '\1');
  Expect(ValueOf(runner.Decide(std::vector<std::string_view>{yes})) == yes);
  Expect(runner.logger().Take().at(0).steps() == 1);
  Expect(ValueOf(HostCompiler({{"false", "-c", "a.cc"}}, {})).exit_status == 1);
}

}  // namespace
}  // namespace toco_log

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the test.
int main(int argc, char** argv) {
  Expect(argc == 2);
  const std::string data = argv[1];
  toco_log::UseTrainingLogs(data);
  toco_log::UsePolicies(data);
}
