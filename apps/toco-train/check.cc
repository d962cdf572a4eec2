#include <string>

#include "apps/common/log_inputs.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-train/commands.h"
#include "libtoco_log/base/number_text.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/text/json.h"
#include "libtoco_log/io/text/utf8.h"

namespace toco_log::cli {
namespace {

struct CheckFlags {
  LogInputs inputs;
  Output output;
};

struct CheckedLog {
  uint64_t contexts = 0;
  uint64_t steps = 0;
  uint64_t fault_count = 0;
  std::vector<LogFault> faults;  // The first few.
};

absl::StatusOr<CheckedLog> CheckLog(const std::string& path,
                                    const TrainingReadOptions& options) {
  constexpr size_t kMaxFaultsShown = 1000;
  CheckedLog log;
  LogVisitor visitor;
  visitor.trajectory = [&](const Trajectory& trajectory) {
    ++log.contexts;
    log.steps += trajectory.steps();
    return absl::OkStatus();
  };
  visitor.fault = visitor.non_finite =
      visitor.misnumbered = [&](const LogFault& fault) {
        if (++log.fault_count <= kMaxFaultsShown) log.faults.push_back(fault);
        return absl::OkStatus();
      };
  TOCO_RETURN_IF_ERROR(ReadTrainingLog(path, options, visitor));
  return log;
}

std::string AsLines(const std::string& path, const CheckedLog& log) {
  std::string text;
  for (const LogFault& fault : log.faults)
    text += EscapeForTerminal(path + ": " + fault.Describe()) + '\n';
  text += fmt::format("{}: {} in {}, ", EscapeForTerminal(path),
                      Plural(log.steps, "whole step"),
                      Plural(log.contexts, "context"));
  text += log.fault_count == 0 ? "no faults" : Plural(log.fault_count, "fault");
  if (log.fault_count > log.faults.size()) text += ", not all shown";
  return text + '\n';
}

std::string AsJson(const std::string& path, const CheckedLog& log) {
  OrderedJson faults = OrderedJson::array();
  for (const LogFault& fault : log.faults) {
    faults.push_back({{"context", fault.context.value_or("")},
                      {"observation", OrNull(fault.observation)},
                      {"offset", OrNull(fault.offset)},
                      {"cause", fault.cause}});
  }
  return JsonLine({{"path", path},
                   {"contexts", log.contexts},
                   {"steps", log.steps},
                   {"fault_count", log.fault_count},
                   {"faults", std::move(faults)}});
}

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
    text += flags.output.IsJson() ? AsJson(path, log) : AsLines(path, log);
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
