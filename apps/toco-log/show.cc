#include <string>

#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-log/commands.h"
#include "apps/toco-log/model_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/model_summary.h"
#include "libtoco_log/src/report/text/model_view.h"

namespace toco_log::cli {
namespace {

struct ShowFlags {
  ModelFlags model;
  Output output;
  bool all = false;
};

absl::StatusOr<ExitStatus> Show(const ShowFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded, flags.model.Load());
  const ModelSummary summary = SummarizeLoadedModel(loaded);
  for (const std::string& fault : summary.not_read())
    Warn(loaded.name + ": cannot read " + fault);
  if (flags.output.IsJson()) {
    return flags.output.Write(EncodeProto(summary, ProtoEncoding::kJson));
  }
  return flags.output.Write(
      RenderModel(loaded.name, summary, flags.all, flags.output.style()));
}

}  // namespace

void DeclareShow(Flags& flags) {
  auto* values = flags.SetAction(Show);
  values->model.Declare(flags, /*required=*/true);
  values->output.Declare(flags, {Format::kTable, Format::kJson});
  flags.Switch("--all", values->all, "Do not shorten long lists");
}

}  // namespace toco_log::cli
