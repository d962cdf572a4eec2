
#include <string>

#include "apps/common/log_inputs.h"
#include "apps/common/output.h"
#include "apps/toco-train/commands.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/report/text/training/log_stats_view.h"
#include "libtoco_log/src/training/log/log_stats.h"

namespace toco_log::cli {
namespace {

struct StatsFlags {
  LogInputs inputs;
  Output output;
};

absl::StatusOr<ExitStatus> PrintStats(const StatsFlags& flags) {
  LogStats stats;
  TOCO_RETURN_IF_ERROR(flags.inputs.Read([&](const Trajectory& trajectory) {
    stats.Add(trajectory);
    return absl::OkStatus();
  }));
  return flags.output.Write(flags.output.IsJson()
                                ? StatsAsJson(stats)
                                : StatsAsTables(stats, flags.output.style()));
}

}  // namespace

void DeclareStats(Flags& flags) {
  auto* values = flags.SetAction(PrintStats);
  values->inputs.Declare(flags);
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
