#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/common/log_inputs.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-train/advisor_flags.h"
#include "apps/toco-train/commands.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/report/text/training/specs_view.h"
#include "libtoco_log/src/training/policy/advisor_features.h"
#include "libtoco_log/src/training/policy/policy_inputs.h"
#include "libtoco_log/src/training/policy/policy_model.h"
#include "libtoco_log/src/training/policy/tflite_backend.h"
#include "libtoco_log/training/output_specs.h"

namespace toco_log::cli {
namespace {

struct SpecsFlags {
  std::string path;
  std::string decision;
  std::optional<Advisor> advisor;
  LogInputs logs;
  Output output;

  bool NamesCompiler() const { return advisor || !logs.paths.empty(); }
};

// Checks the outputs, and lists the inputs of the model that would be run.
absl::StatusOr<std::vector<PolicyInput>> CheckModel(
    const std::string& folder, const std::vector<LoggedFeatureSpec>& outputs) {
  const bool has_saved_model = HasSavedModel(folder);
  if (has_saved_model) {
    TOCO_ASSIGN_OR_RETURN(const auto unchecked,
                          CheckOutputSpecs(folder, outputs));
    if (!unchecked.empty())
      Warn(fmt::format("the graph has no shape to check for {}",
                       Join(unchecked, ", ")));
  }
  if (const std::optional<std::string> tflite = FindTflite(folder)) {
    const absl::StatusOr<evaluator::Plan> plan = LoadPlan(*tflite, outputs);
    if (plan.ok()) return PlanInputs(*plan);
    if (!has_saved_model) return plan.status();
    Warn(fmt::format("{}; the SavedModel would run instead",
                     MessageOf(plan.status())));
  }
  if (has_saved_model) return ReadSavedModelInputs(folder);
  return InvalidError(
      "{}: it has no model.tflite and no saved_model.pb to check; to print the "
      "specs alone, name the output_spec.json",
      folder);
}

absl::StatusOr<std::vector<LogSchema>> ReadCompilers(const SpecsFlags& flags) {
  std::vector<LogSchema> compilers;
  if (flags.advisor) compilers.push_back(AdvisorSchema(*flags.advisor));
  TOCO_ASSIGN_OR_RETURN(const TrainingReadOptions options,
                        flags.logs.Options());
  for (const std::string& path : flags.logs.paths) {
    bool has_context = false;
    const auto add = [&](const Trajectory& context) {
      has_context = true;
      if (std::ranges::count(compilers, context.schema) == 0)
        compilers.push_back(context.schema);
      return absl::OkStatus();
    };
    TOCO_RETURN_IF_ERROR(ReadTrainingLog(path, options, {add, {}, {}}));
    if (!has_context)
      return InvalidError("{}: the log is empty, so it has no features", path);
  }
  return compilers;
}

std::vector<std::string> FindFaults(const CheckedPolicy& policy) {
  std::vector<std::string> findings;
  const auto add = [&](const absl::Status& status) {
    if (!status.ok() && std::ranges::count(findings, MessageOf(status)) == 0)
      findings.emplace_back(MessageOf(status));
  };
  if (policy.inputs) add(CheckInputsCanBeFed(*policy.inputs));
  for (const LogSchema& compiler : policy.compilers) {
    add(CheckDecisionSpec(policy.outputs.front(), compiler));
    add(CheckInputs(*policy.inputs, compiler.features));
  }
  return findings;
}

absl::StatusOr<ExitStatus> ShowSpecs(const SpecsFlags& flags) {
  if (flags.path.empty()) return InvalidError("a file name is empty");
  const bool is_folder = IsFolder(flags.path);
  const std::string file =
      is_folder ? flags.path + "/output_spec.json" : flags.path;
  CheckedPolicy policy;
  TOCO_ASSIGN_OR_RETURN(policy.outputs,
                        LoadOutputSpecs("", flags.decision, file));
  if (is_folder) {
    TOCO_ASSIGN_OR_RETURN(policy.inputs,
                          CheckModel(flags.path, policy.outputs));
  }
  if (flags.NamesCompiler() && !policy.inputs) {
    return InvalidError(
        "{}: to check inputs, name a folder with a model.tflite or a "
        "SavedModel",
        flags.path);
  }
  TOCO_ASSIGN_OR_RETURN(policy.compilers, ReadCompilers(flags));
  policy.findings = FindFaults(policy);
  Verdict verdict;
  for (const std::string& finding : policy.findings)
    verdict.Fail(flags.path + ": " + finding);
  auto status = flags.output.Write(
      flags.output.IsJson() ? SpecsAsJson(policy)
                            : SpecsAsText(policy, flags.output.style()),
      verdict);
  ReportReasons(verdict);
  return status;
}

}  // namespace

void DeclareSpecs(Flags& flags) {
  auto* values = flags.SetAction(ShowSpecs);
  flags.RequiredText("PATH", "", values->path,
                     "A policy's folder, or an output_spec.json");
  flags.Arguments(
      "LOG", values->logs.paths,
      "Check that these logs have the features that the policy wants");
  flags.Choice(
      "--advisor", AdvisorChoices(), values->advisor,
      "Check that clang sends this advisor the features that the policy wants");
  flags.Text("--decision", "NAME", values->decision,
             "Fail unless the first output has this logging name");
  flags.Text("--specs", "FILE", values->logs.specs_path,
             "Tensor specs, for a log that does not store shapes and types");
  flags.WarnIfIgnored({"--specs"}, "without a log",
                      [values] { return values->logs.paths.empty(); });
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
