#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "apps/common/jobs_flag.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-train/advisor_flags.h"
#include "apps/toco-train/commands.h"
#include "apps/toco-train/log_flags.h"
#include "apps/toco-train/trainer_check.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/process/child_process.h"
#include "libtoco_log/src/process/signals.h"
#include "libtoco_log/src/training/host/command_traits.h"
#include "libtoco_log/src/training/host/project_host.h"
#include "libtoco_log/training/compiler_host.h"

namespace toco_log::cli {
namespace {

struct HostFlags {
  AdvisorFlags advisor;
  LogOutput output;
  JobsFlag jobs;
  std::optional<std::string> project_path;
  std::vector<std::string> command;
};

// Returning this leaves the output file unchanged, and prints no error.
absl::Status NothingToWrite() { return absl::AbortedError("no log"); }

// What a run has to tell besides its log.
struct HostOutcome {
  // The exit status of the first file that fails.
  int exit_status = 0;
  TrainerCheck trainer;
};

absl::Status HostOne(const HostFlags& flags, TrainingWriter& writer,
                     HostOutcome& outcome) {
  const CompileJob job = {.command = flags.command};
  TOCO_ASSIGN_OR_RETURN(const HostedCompilation result,
                        HostCompiler(job, flags.advisor.options));
  outcome.exit_status = result.exit_status;
  if (!result.start_error.ok()) Report(MessageOf(result.start_error));
  if (result.exit_status != 0) return NothingToWrite();
  const CommandTraits traits = CommandTraits::Of(job);
  if (!result.is_hosted)
    return InvalidError(
        "the compiler asked for no advice, so there is nothing to log: {}",
        traits.ExplainSilence());
  if (traits.uses_lto) Warn(kLtoCause);
  for (const Trajectory& context : result.contexts) {
    outcome.trainer.Add(context);
    TOCO_RETURN_IF_ERROR(writer.Add(context));
  }
  return absl::OkStatus();
}

// One line for a warning that many files of a project share.
void WarnAboutFiles(const std::string& warning,
                    std::span<const std::string> files) {
  constexpr size_t kNamed = 3;
  if (files.size() <= kNamed) {
    Warn(fmt::format("{}: {}", Join(files, ", "), warning));
  } else {
    Warn(fmt::format("{} and {} more: {}", Join(files.first(kNamed), ", "),
                     files.size() - kNamed, warning));
  }
}

absl::Status HostAll(const HostFlags& flags, TrainingWriter& writer,
                     HostOutcome& outcome) {
  TOCO_ASSIGN_OR_RETURN(std::vector<CompileJob> jobs,
                        ReadCompileCommands(*flags.project_path));
  TOCO_ASSIGN_OR_RETURN(const size_t threads, flags.jobs.Count());
  bool has_hosted = false;
  std::map<std::string, std::vector<std::string>> files_by_warning;
  const auto add = [&](HostedEntry& entry) {
    const std::string& source = entry.job.source;
    if (entry.is_skipped) return absl::OkStatus();
    if (entry.has_failed()) {
      if (outcome.exit_status == 0) {
        outcome.exit_status =
            entry.result.ok() ? entry.result->exit_status : kErrorStatus;
      }
      Report(source + ": left out: " + entry.DescribeFailure());
      return absl::OkStatus();
    }
    has_hosted |= entry.result->is_hosted;
    if (!entry.result->is_hosted) {
      files_by_warning["not hosted: " + entry.traits.ExplainSilence()]
          .push_back(source);
    } else if (entry.traits.uses_lto) {
      files_by_warning[kLtoCause].push_back(source);
    }
    for (Trajectory& context : entry.result->contexts) {
      context.context =
          KeepsContextNames(writer.format())
              ? fmt::format("{}:{}:{}", entry.index, source, context.context)
              : "";
      outcome.trainer.Add(context);
      TOCO_RETURN_IF_ERROR(writer.Add(context));
    }
    return absl::OkStatus();
  };
  TOCO_RETURN_IF_ERROR(HostProject(
      std::move(jobs), flags.advisor.options,
      {flags.command, threads, ProgressLine("Files compiled:", FormatCount)},
      add));
  for (const auto& [warning, files] : files_by_warning)
    WarnAboutFiles(warning, files);
  if (has_hosted) return absl::OkStatus();
  if (outcome.exit_status != 0) return NothingToWrite();
  return InvalidError(
      "there is nothing to log: {}",
      files_by_warning.empty()
          ? "no entry compiles a source"
          : "no entry was hosted; configure the project with -O2 or -Oz");
}

absl::StatusOr<ExitStatus> Host(HostFlags& flags) {
  if (flags.command.empty() && !flags.project_path) {
    return InvalidError(
        "a compiler's command must follow '--', unless --compile-commands is "
        "given");
  }
  for (const std::string& word : flags.command) {
    if (word != "-") ProtectInput(word);
  }
  const HostOptions& options = flags.advisor.options;
  if (options.rewards_size && options.reward_command)
    return InvalidError("--reward and --reward-command exclude each other");
  TOCO_RETURN_IF_ERROR(flags.advisor.LoadPolicy());
  const LogFormat format = flags.output.format().value_or(
      flags.project_path ? LogFormat::kTfRecord : LogFormat::kStream);
  CatchInterruptions();
  HostOutcome outcome;
  const absl::Status status =
      flags.output.Write(format, [&](TrainingWriter& writer) {
        return flags.project_path ? HostAll(flags, writer, outcome)
                                  : HostOne(flags, writer, outcome);
      });
  if (Interruption() != 0)
    return ExitStatusAfterChild(kSignalStatus + Interruption());
  if (status != NothingToWrite()) TOCO_RETURN_IF_ERROR(status);
  if (status.ok() && format == LogFormat::kTfRecord)
    outcome.trainer.WarnAbout(flags.output.path);
  return ExitStatusAfterChild(outcome.exit_status);
}

}  // namespace

void DeclareHost(Flags& flags) {
  auto* values = flags.SetAction(Host);
  values->advisor.Declare(flags, /*needs_policy=*/false);
  values->output.Declare(flags);
  values->advisor.DeclareReward(flags);
  flags.Text("--reward-command", "SHELL",
             values->advisor.options.reward_command,
             "A shell command that prints the final reward for $TOCO_OBJECT");
  flags.Text("--compile-commands", "FILE", values->project_path,
             "Compile every entry of this compile_commands.json. The project's "
             "own object files are not changed");
  values->jobs.Declare(flags);
  flags.WarnIfIgnored({"--jobs"}, "without --compile-commands",
                      [values] { return !values->project_path; });
  flags.Wrapped(values->command,
                "clang and its arguments. With --compile-commands, a compiler "
                "that replaces the project's");
}

}  // namespace toco_log::cli
