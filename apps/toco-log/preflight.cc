#include "libtoco_log/conversion/preflight.h"

#include <string>

#include "apps/common/output.h"
#include "apps/toco-log/commands.h"
#include "apps/toco-log/model_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/report/text/preflight_view.h"

namespace toco_log::cli {
namespace {

struct PreflightFlags {
  ModelFlags model;
  Output output;
  bool all = false;
};

absl::StatusOr<ExitStatus> Predict(const PreflightFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded, flags.model.Load());
  TOCO_ASSIGN_OR_RETURN(const Preflight result,
                        WithContext(loaded.name, RunPreflight(loaded.model)));
  return flags.output.Write(
      flags.output.IsJson()
          ? EncodeProto(result, ProtoEncoding::kJson)
          : RenderPreflight(result, flags.all, flags.output.style()),
      VerdictOf(result));
}

}  // namespace

void DeclarePreflight(Flags& flags) {
  auto* values = flags.SetAction(Predict);
  values->model.Declare(flags, /*required=*/true);
  values->output.Declare(flags, {Format::kTable, Format::kJson});
  flags.Switch("--all", values->all, "List every node, not only three per op");
}

}  // namespace toco_log::cli
