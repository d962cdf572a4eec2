#include <string>
#include <vector>

#include "apps/common/output.h"
#include "apps/toco-log/commands.h"
#include "apps/toco-log/device_flags.h"
#include "apps/toco-log/model_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/report/text/check_view.h"

namespace toco_log::cli {
namespace {

struct CheckFlags {
  ModelFlags model;
  DeviceFlags device;
  Output output;
};

absl::StatusOr<ExitStatus> CheckModels(const CheckFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(
      const std::vector<CheckOptions> targets,
      flags.device.Parse({Target::kLiteRt, Target::kXnnpack, Target::kGpu,
                          Target::kCompiledGpu, Target::kMicro}));
  // Of the targets that nobody asked for, only the first decides.
  const bool is_survey = flags.device.targets.empty();
  std::vector<ModelChecks> models;
  Verdict verdict;
  TOCO_RETURN_IF_ERROR(flags.model.LoadEach([&](const LoadedModel& loaded) {
    ModelChecks& model = models.emplace_back();
    model.member = loaded.member;
    for (const CheckOptions& options : targets) {
      TOCO_ASSIGN_OR_RETURN(DeviceCheck check,
                            CheckAndNameFlags(loaded, options));
      if (!is_survey || model.checks.empty())
        model.verdict.Merge(check.verdict());
      model.checks.push_back(std::move(check));
    }
    if (!flags.output.IsJson()) ShortenNames(loaded.model, model.checks);
    verdict.Merge(model.verdict);
    return absl::OkStatus();
  }));
  return flags.output.Write(flags.output.IsJson()
                                ? ChecksAsJson(models)
                                : RenderChecks(models, flags.output.style()),
                            verdict);
}

}  // namespace

void DeclareCheck(Flags& flags) {
  auto* values = flags.SetAction(CheckModels);
  flags.RequiredText("MODEL", "", values->model.path,
                     "A .tflite model or a bundle");
  values->device.Declare(flags,
                         "Runtimes or chips, with commas between them. "
                         "Default: show each kind, and exit as for litert; "
                         "with --max-arena, micro.");
  flags.Text("--member", "NAME", values->model.options.member,
             "Check only this model of a bundle");
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
