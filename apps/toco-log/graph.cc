
#include "apps/common/output.h"
#include "apps/toco-log/commands.h"
#include "apps/toco-log/model_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/report/dot/dot.h"
#include "libtoco_log/src/report/html/privacy.h"

namespace toco_log::cli {
namespace {

struct GraphFlags {
  ModelFlags model;
  ReportOptions options;
  Output output;
};

absl::StatusOr<ExitStatus> Draw(const GraphFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(LoadedModel loaded, flags.model.Load());
  if (flags.options.is_private) HideFunctionNames(loaded.model);
  Picture picture = PictureOf(loaded.model);
  if (flags.options.is_private) RemoveNames(picture);
  return flags.output.Write(ToDot(picture));
}

}  // namespace

void DeclareGraph(Flags& flags) {
  auto* values = flags.SetAction(Draw);
  values->model.Declare(flags, /*required=*/true);
  values->output.Declare(flags, {Format::kDot});
  DeclarePrivateFlag(flags, values->options);
}

}  // namespace toco_log::cli
