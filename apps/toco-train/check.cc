#include <string>

#include "apps/common/log_inputs.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-train/commands.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/report/text/training/log_check_view.h"

namespace toco_log::cli {
namespace {

struct CheckFlags {
  LogInputs inputs;
  Output output;
};

absl::StatusOr<ExitStatus> Check(const CheckFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const TrainingReadOptions options,
                        flags.inputs.Options());
  std::string text;
  Verdict verdict;
  for (const std::string& path : flags.inputs.paths) {
    TOCO_ASSIGN_OR_RETURN(const CheckedLog log, CheckLog(path, options));
    if (log.fault_count > 0)
      verdict.Fail(path + ": " + log.faults.front().Describe());
    // A writer that was killed at once leaves an empty file.
    if (log.contexts == 0 && log.fault_count == 0) {
      verdict.MarkUndecided(path +
                            ": the log is empty, so nothing was checked");
      Report(verdict.reasons().back().text);
    }
    text += flags.output.IsJson() ? LogCheckAsJson(path, log)
                                  : LogCheckAsText(path, log);
  }
  return flags.output.Write(text, verdict);
}

}  // namespace

void DeclareCheck(Flags& flags) {
  auto* values = flags.SetAction(Check);
  values->inputs.Declare(flags);
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
