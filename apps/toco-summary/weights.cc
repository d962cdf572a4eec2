#include "libtoco_log/summary/weights.h"

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/jobs_flag.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-summary/commands.h"
#include "apps/toco-summary/logdir_flags.h"
#include "apps/toco-summary/weights_output.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"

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
  TOCO_ASSIGN_OR_RETURN(const size_t threads, flags.jobs.Count());
  WeightsView report(flags.output.style());
  Verdict verdict;
  TOCO_RETURN_IF_ERROR(
      ForEachWeightInPath(flags.path, flags.member,
                          {.raw = flags.raw,
                           .threads = threads,
                           .progress = ProgressLine("Counted")},
                          [&](const Weight& weight) {
                            report.Add(weight);
                            verdict.Merge(weight.verdict());
                          }));
  if (report.has_histograms()) {
    TOCO_RETURN_IF_ERROR(
        WriteWeights(report, flags.logdir, flags.output).status());
    if (!verdict.passed())
      Report(
          fmt::format("{}: the weights are NaN in {}; use a checkpoint from "
                      "before training diverged",
                      flags.path, Plural(verdict.reasons().size(), "tensor")));
    return ExitStatusOf(verdict);
  }
  if (!report.has_skipped())
    return InvalidError("{}: no histogram was written: it has no weights",
                        flags.path);
  TOCO_RETURN_IF_ERROR(
      WriteWeights(report, flags.logdir, flags.output).status());
  return InvalidError("{}: no histogram was written: every tensor was skipped",
                      flags.path);
}

}  // namespace

void DeclareWeights(Flags& flags) {
  auto* values = flags.SetAction(SummarizeWeights);
  flags.RequiredText("MODEL", "", values->path,
                     "A .tflite file, a graph, a SavedModel, or a checkpoint's "
                     "prefix or folder");
  flags.Text("--member", "NAME", values->member,
             "The model to take from a bundle");
  flags.Switch("--raw", values->raw,
               "Count quantized values as stored, without dequantizing");
  values->jobs.Declare(flags);
  values->logdir.Declare(flags, /*required=*/true);
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
