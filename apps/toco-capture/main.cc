#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-capture/capture_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_router.h"
#include "libtoco_log/src/base/clock.h"
#include "libtoco_log/src/base/environment.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/capture/input/capture_loop.h"
#include "libtoco_log/src/capture/input/user_forms.h"
#include "libtoco_log/src/io/file_descriptor.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/process/child_process.h"
#include "libtoco_log/src/process/signals.h"

namespace toco_log::cli {
namespace {

constexpr const char* kLogFileVariable = "TF_CPP_VLOG_FILENAME";

struct CommandFlags {
  CaptureFlags settings;
  std::vector<std::string> inputs;
  std::vector<std::string> command;
};

CommandEnding Wrap(const std::vector<std::string>& command,
                   const CaptureLoopOptions& options, RecordRouter& router) {
  if (const std::string file = GetEnv(kLogFileVariable); !file.empty())
    Warn(fmt::format(
        "{} sends TensorFlow's lines to {}, so they are not captured",
        kLogFileVariable, file));
  CommandEnding ending = CaptureCommand(command, options, router);
  if (!ending.has_run) Report(ending.description);
  return ending;
}

absl::StatusOr<int> Filter(const std::vector<std::string>& paths,
                           const CaptureLoopOptions& options,
                           RecordRouter& router) {
  CatchInterruptions(/*grace_seconds=*/1);
  TOCO_RETURN_IF_ERROR(CaptureInputs(paths, options, router));
  return Interruption() == 0 ? 0 : kSignalStatus + Interruption();
}

std::string DescribeCounts(const CaptureCounts& counts) {
  std::vector<std::string> parts;
  for (size_t severity = counts.records.size(); severity-- > 0;) {
    parts.push_back(fmt::format("{} {}", counts.records[severity],
                                SeverityName(static_cast<Severity>(severity))));
  }
  return fmt::format("{} ({} hidden, {} repeated); {} dropped",
                     Join(parts, ", "), counts.hidden, counts.repeats,
                     counts.dropped);
}

// The router's verdict, and what that cannot know of.
Verdict Judge(const RecordRouter& router, const UserForms& forms,
              const CommandEnding& ending, bool wraps) {
  Verdict verdict = router.verdict();
  const bool found_nothing = verdict.passed() && router.config().has_gate();
  if (found_nothing && router.config().fail_on != Level::kOff &&
      !forms.unknown_level().empty())
    verdict.MarkUnread(
        fmt::format("--fail-on: the lines of level '{}' could not be checked",
                    forms.unknown_level()));
  if (found_nothing && wraps && !GetEnv(kLogFileVariable).empty())
    verdict.MarkUnread(fmt::format(
        "TensorFlow's lines could not be checked; unset {}", kLogFileVariable));
  if (!ending.output_error.ok())
    verdict.MarkUnread(std::string(MessageOf(ending.output_error)));
  return verdict;
}

absl::StatusOr<ExitStatus> Capture(const CommandFlags& flags) {
  const bool wraps = !flags.command.empty();
  if (wraps && !flags.inputs.empty())
    return InvalidError("give either --input or a command");
  TOCO_ASSIGN_OR_RETURN(const CaptureConfig config, flags.settings.ToConfig());
  CaptureLoopOptions options;
  TOCO_ASSIGN_OR_RETURN(options.fixed_micros, FixedTimeMicros());
  TOCO_ASSIGN_OR_RETURN(UserForms forms, UserForms::Create(config.patterns));
  if (!config.patterns.empty())
    options.own_forms = [&](std::string_view line) {
      return forms.Parse(line);
    };
  options.reopen_on_hangup =
      std::ranges::count(config.sinks, SinkConfig::Type::kFile,
                         &SinkConfig::type) > 0;
  std::vector<std::string> inputs = flags.inputs;
  if (!wraps && inputs.empty()) inputs.emplace_back("-");
  for (const std::string& input : inputs) ProtectInput(input);
  const int console = wraps ? STDERR_FILENO : STDOUT_FILENO;
  const RouterEnvironment environment = {
      .console = console,
      .console_is_terminal = IsSmartTerminal(console),
      .color = WantsColor(console),
      .report = Report};
  TOCO_ASSIGN_OR_RETURN(const std::unique_ptr<RecordRouter> router,
                        RecordRouter::Create(config, environment));
  CommandEnding ending;
  if (wraps) {
    ending = Wrap(flags.command, options, *router);
  } else {
    TOCO_ASSIGN_OR_RETURN(ending.status, Filter(inputs, options, *router));
  }
  const CaptureCounts& counts = router->counts();
  if (counts.with_nul_bytes > 0) Warn(kNulBytesCause);
  if (!forms.unknown_level().empty())
    Warn(fmt::format(
        "--pattern: '{}' is not a known level, so its lines are UNKNOWN",
        forms.unknown_level()));
  if (config.summary)
    Report(DescribeCounts(counts) + (wraps ? "; " + ending.description : ""));
  const Verdict verdict = Judge(*router, forms, ending, wraps);
  if (ending.status == 0) ReportReasons(verdict);
  return ExitStatusAfterChild(ending.status, verdict);
}

void DeclareCapture(Flags& flags) {
  auto* values = flags.SetAction(Capture);
  flags.RepeatedText(
      "--input", "FILE", values->inputs,
      "Read FILE instead of standard input: text or our JSON, compressed or "
      "not. It may be repeated. Not with a command");
  values->settings.Declare(flags);
  flags.Wrapped(values->command,
                "A command to run. Its standard error is captured");
  flags.WarnIfIgnored({"--stdout"}, "without a command",
                      [values] { return values->command.empty(); });
}

constexpr auto kCommands = std::to_array<Command>({
    {"", "Parse, filter and route TensorFlow's native log lines",
     "toco-capture --quiet-startup --level warning -- python train.py\n"
     "toco-capture --file tf.jsonl --rotate daily --keep 7 --gzip -- "
     "tensorflow_model_server\n"
     "toco-capture --input build.log --format github --fail-on error",
     DeclareCapture},
});

}  // namespace
}  // namespace toco_log::cli

int main(int argc, char** argv) {
  return toco_log::cli::RunProgram(
      {.name = "toco-capture", .commands = toco_log::cli::kCommands}, argc,
      argv);
}
