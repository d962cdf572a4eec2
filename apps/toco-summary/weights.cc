#include "libtoco_log/summary/weights.h"

#include <cstddef>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/jobs_flag.h"
#include "apps/common/output.h"
#include "apps/common/progress_line.h"
#include "apps/toco-summary/commands.h"
#include "apps/toco-summary/logdir_flags.h"
#include "apps/toco-summary/tensor_report.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/model/load_model.h"

namespace toco_log::cli {
namespace {

struct WeightsFlags {
  std::string path;
  std::string member;
  bool raw = false;
  JobsFlag jobs;
  LogdirFlags logdir;
  Output output;
};

absl::StatusOr<ExitStatus> SummarizeWeights(const WeightsFlags& flags) {
  TOCO_RETURN_IF_ERROR(flags.logdir.Check());
  TOCO_RETURN_IF_ERROR(flags.output.CheckSpares(ModelFilePath(flags.path)));
  TOCO_ASSIGN_OR_RETURN(const size_t threads, flags.jobs.Count());
  LoadOptions options;
  options.member = flags.member;
  options.keep_weights = true;
  options.graph.first_if_unsure = true;
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded,
                        LoadModel(flags.path, options));
  TensorReport report;
  TOCO_RETURN_IF_ERROR(
      ForEachWeight(loaded,
                    {.raw = flags.raw,
                     .threads = threads,
                     .progress = ProgressLine("Counted")},
                    [&](const Weight& weight) { report.Add(weight); }));
  return report.Write(flags.logdir, flags.output);
}

}  // namespace

Action DeclareWeights(Flags& flags) {
  auto values = std::make_shared<WeightsFlags>();
  flags.Positional("MODEL", values->path, "A .tflite file or a frozen graph")
      .required = true;
  flags.Text("--member", "NAME", values->member, "Which model of a bundle");
  flags.Switch("--raw", values->raw,
               "Take quantized values as they are stored");
  values->jobs.Declare(flags);
  values->logdir.Declare(flags, /*required=*/true);
  values->output.Declare(flags, {Format::kTable, Format::kJson});
  return [values] { return SummarizeWeights(*values); };
}

}  // namespace toco_log::cli
