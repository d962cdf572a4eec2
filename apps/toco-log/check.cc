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
  CheckOptions options;
  Output output;
};

absl::StatusOr<ExitStatus> CheckModel(const CheckFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded, flags.model.Load());
  TOCO_ASSIGN_OR_RETURN(const DeviceCheck check,
                        CheckAndNameFlags(loaded, flags.options));
  return flags.output.Write(flags.output.IsJson()
                                ? CheckAsJson(check)
                                : RenderCheck(check, flags.output.style()),
                            check.verdict());
}

}  // namespace

void DeclareCheck(Flags& flags) {
  auto* values = flags.SetAction(CheckModel);
  flags.RequiredText("MODEL", "", values->model.path,
                     "A .tflite model or a bundle");
  flags
      .Choice("--target", TargetChoices(), values->options.target,
              "The runtime: the interpreter, TFLite Micro or the GPU delegate")
      .required = true;
  DeclareOwnOpsFlag(flags, values->options.own_ops);
  flags.Text("--member", "NAME", values->model.options.member,
             "The model to take from a bundle");
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
