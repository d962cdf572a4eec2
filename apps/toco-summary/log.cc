#include <cstddef>
#include <map>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/log_inputs.h"
#include "apps/common/output.h"
#include "apps/toco-summary/commands.h"
#include "apps/toco-summary/logdir_flags.h"
#include "apps/toco-summary/weights_output.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/summary/histogram.h"
#include "libtoco_log/summary/weights.h"
#include "libtoco_log/tensor/tensor_spec.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log::cli {
namespace {

struct TrainingLogFlags {
  LogInputs inputs;
  LogdirFlags logdir;
  Output output;
};

absl::StatusOr<ExitStatus> SummarizeFeatures(const TrainingLogFlags& flags) {
  TOCO_RETURN_IF_ERROR(flags.logdir.Check());
  std::map<std::string, Weight> features;
  bool has_steps = false;
  const auto add = [&](const Trajectory& trajectory) {
    has_steps |= trajectory.steps() > 0;
    for (size_t list = 0; list < trajectory.schema.list_count(); ++list) {
      const TensorSpec& spec = trajectory.schema.list(list);
      Weight& feature = features[spec.name()];
      if (!feature.histogram.ok())
        feature = {
            .tag = spec.name(), .type = spec.type(), .histogram = Histogram()};
      feature.left_out.Append(
          feature.histogram->Add(spec.type(), trajectory.lists[list]), 0);
    }
    return absl::OkStatus();
  };
  TOCO_RETURN_IF_ERROR(flags.inputs.Read(add));
  if (!has_steps || features.empty())
    return InvalidError("no histogram was written: no log has a step");
  WeightsView report(flags.output.style());
  for (const auto& [name, feature] : features) report.Add(feature);
  return WriteWeights(report, flags.logdir, flags.output);
}

}  // namespace

void DeclareLog(Flags& flags) {
  auto* values = flags.SetAction(SummarizeFeatures);
  values->inputs.Declare(flags);
  values->logdir.Declare(flags, /*required=*/true);
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
