#include <string>
#include <vector>

#include "apps/common/log_inputs.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-train/commands.h"
#include "apps/toco-train/log_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/tensor/spec/spec_json.h"
#include "libtoco_log/src/training/policy/replay.h"

namespace toco_log::cli {
namespace {

struct EvalFlags {
  LogInputs inputs;
  PolicyFlags policy;
  Output output;
};

std::string StepAsJson(const TrainedPolicy& policy, const std::string& context,
                       uint64_t observation,
                       const std::vector<std::string>& outputs) {
  OrderedJson json = {{"context", context}, {"observation", observation}};
  for (size_t index = 0; index < outputs.size(); ++index) {
    const LoggedFeatureSpec& output = policy.outputs[index];
    OrderedJson& values = json[output.key()] = OrderedJson::array();
    for (size_t element = 0; element < output.spec.element_count(); ++element)
      values.push_back(
          ElementJson(ElementText(output.spec, outputs[index], element)));
  }
  return JsonLine(std::move(json));
}

std::string DescribeAgreement(const Replay& replay) {
  if (replay.compared() == 0)
    return "agreement is not checked: the log has no decisions";
  return fmt::format("agreement with the logged decisions: {} of {} ({:.1f}%)",
                     replay.agreed(), replay.compared(),
                     100 * static_cast<double>(replay.agreed()) /
                         static_cast<double>(replay.compared()));
}

absl::StatusOr<ExitStatus> Evaluate(const EvalFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const TrainedPolicy policy, flags.policy.Load(""));
  for (const LoggedFeatureSpec& output : policy.outputs) {
    if (output.key() == "context" || output.key() == "observation")
      Warn(fmt::format("the policy's output '{}' replaces that field of a row",
                       output.key()));
  }
  TOCO_ASSIGN_OR_RETURN(OutputFile file,
                        OpenOutput(flags.output.path(), /*is_binary=*/false));
  const ProgressCallback progress =
      file.IsTerminal() ? nullptr : ProgressLine("Steps:", FormatCount);
  uint64_t steps = 0;
  Replay replay(policy);
  const auto replay_context = [&](const Trajectory& trajectory) {
    return replay.Add(trajectory, [&](uint64_t observation,
                                      const std::vector<std::string>& outputs) {
      if (progress) progress(++steps, 0);
      return IgnoreClosedPipe(file.Write(
          StepAsJson(policy, trajectory.context, observation, outputs)));
    });
  };
  TOCO_ASSIGN_OR_RETURN(TrainingReadOptions options, flags.inputs.Options());
  options.in_file_order = true;
  for (const std::string& path : flags.inputs.paths) {
    replay.StartLog();
    TOCO_RETURN_IF_ERROR(
        ReadTrainingLog(path, options, {replay_context, {}, {}}));
  }
  TOCO_RETURN_IF_ERROR(IgnoreClosedPipe(std::move(file).Commit()));
  Report(DescribeAgreement(replay));
  return ExitStatus::kOk;
}

}  // namespace

void DeclareEval(Flags& flags) {
  auto* values = flags.SetAction(Evaluate);
  values->inputs.Declare(flags);
  values->policy.Declare(flags, /*required=*/true);
  values->output.Declare(flags, {Format::kJsonl});
}

}  // namespace toco_log::cli
