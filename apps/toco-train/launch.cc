#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "apps/common/program.h"
#include "apps/toco-train/advisor_flags.h"
#include "apps/toco-train/commands.h"
#include "apps/toco-train/log_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/io/output_file.h"
#include "libtoco_log/src/process/child_process.h"
#include "libtoco_log/src/process/signals.h"
#include "libtoco_log/src/training/host/command_traits.h"
#include "libtoco_log/src/training/host/compiler_program.h"
#include "libtoco_log/training/compiler_host.h"

namespace toco_log::cli {
namespace {

struct LaunchFlags {
  AdvisorFlags advisor;
  std::optional<std::string> logs;
  std::vector<std::string> command;
};

// What messages call the compilation.
std::string SubjectOf(const CommandTraits& traits) {
  return traits.sources.empty() ? Join(traits.command.program, " ")
                                : Join(traits.sources, ", ");
}

// Such as "main.cc-0123456789abcdef". The digits stand for the full paths of
// the sources and outputs, so other flags leave the name as it is.
std::string LogName(const CommandTraits& traits) {
  Sha256 hash;
  for (const auto* paths : {&traits.sources, &traits.outputs}) {
    for (const std::string& path : *paths) {
      std::error_code ignored;
      hash.Update(
          std::filesystem::absolute(path, ignored).lexically_normal().string() +
          '\0');
    }
  }
  const std::filesystem::path source = traits.sources.front();
  return fmt::format("{}-{:.16}", source.filename().string().substr(0, 200),
                     std::move(hash).Finish());
}

std::string LogPath(const LaunchFlags& flags, const CommandTraits& traits) {
  return fmt::format("{}/{}.log", *flags.logs, LogName(traits));
}

// For a compilation that leaves no log, since an earlier one would be stale.
void RemoveOldLog(const LaunchFlags& flags, const CommandTraits& traits) {
  std::error_code ignored;
  if (flags.logs) std::filesystem::remove(LogPath(flags, traits), ignored);
}

absl::Status WriteLaunchLog(const LaunchFlags& flags,
                            const CommandTraits& traits,
                            std::vector<Trajectory> contexts) {
  const std::string name = LogName(traits);
  const LogOutput output = {.path = LogPath(flags, traits), .chosen = {}};
  return output.Write(LogFormat::kStream, [&](TrainingWriter& writer) {
    for (Trajectory& context : contexts) {
      context.context = fmt::format("{}:{}", name, context.context);
      TOCO_RETURN_IF_ERROR(writer.Add(context));
    }
    return absl::OkStatus();
  });
}

// Returns only if the compiler cannot be started.
ExitStatus PassThrough(const std::vector<std::string>& command) {
  const absl::Status error = ReplaceProcess(command);
  Report(MessageOf(error));
  return ExitStatusAfterChild(ShellStatus(error));
}

absl::StatusOr<ExitStatus> CompileHosted(LaunchFlags& flags,
                                         const CompileJob& job,
                                         const CommandTraits& traits) {
  const auto warn = [&](std::string_view text) {
    Warn(fmt::format("{}: {}", SubjectOf(traits), text));
  };
  bool writes_log = flags.logs.has_value();
  HostOptions& options = flags.advisor.options;
  if (const auto cause = traits.WhyNoNativeCode();
      cause && writes_log && options.rewards_size) {
    warn("no log is written: " + *cause);
    writes_log = false;
  }
  options.rewards_size &= writes_log;
  if (writes_log) TOCO_RETURN_IF_ERROR(MakeFolder(*flags.logs));

  TOCO_ASSIGN_OR_RETURN(
      HostedCompilation result,
      WithContext(SubjectOf(traits), HostCompiler(job, options)));
  if (!result.start_error.ok()) Report(MessageOf(result.start_error));
  if (result.exit_status != 0) return ExitStatusAfterChild(result.exit_status);
  if (!result.is_hosted) {
    warn("not hosted: " + traits.ExplainSilence());
  } else if (traits.uses_lto) {
    warn(kLtoCause);
  }
  if (writes_log && !result.contexts.empty()) {
    TOCO_RETURN_IF_ERROR(
        WriteLaunchLog(flags, traits, std::move(result.contexts)));
  } else {
    RemoveOldLog(flags, traits);
  }
  return ExitStatus::kOk;
}

absl::StatusOr<ExitStatus> Launch(LaunchFlags& flags) {
  if (!flags.advisor.policy.folder && !flags.logs)
    return PassThrough(flags.command);
  if (flags.logs == "") return InvalidError("--logs: the name is empty");
  const CompileJob job = {.command = WithoutLaunchers(flags.command, "")};
  const CommandTraits traits = CommandTraits::Of(job);
  // A response file that we could not read may ask for anything.
  if (traits.unread.ok()) {
    if (traits.work != CommandTraits::Work::kCode || traits.IsProbe())
      return PassThrough(flags.command);
    if (!traits.optimizes) {
      Warn(fmt::format("{}: not hosted: {}", SubjectOf(traits),
                       traits.ExplainSilence()));
      RemoveOldLog(flags, traits);
      return PassThrough(flags.command);
    }
  }
  if (std::filesystem::path(flags.command.front()).filename() == "toco-train")
    Warn(SubjectOf(traits) +
         ": the inner launch is left out, with its policy and its logs");
  // The name of a log depends on the sources.
  if (flags.logs) TOCO_RETURN_IF_ERROR(traits.unread);
  TOCO_RETURN_IF_ERROR(flags.advisor.LoadPolicy());
  CatchInterruptions();
  absl::StatusOr<ExitStatus> status = CompileHosted(flags, job, traits);
  // Make would take an object whose log or reward failed as up to date.
  if (!status.ok()) traits.RemoveOutputs(job.folder);
  if (Interruption() != 0)
    return ExitStatusAfterChild(kSignalStatus + Interruption());
  return status;
}

}  // namespace

void DeclareLaunch(Flags& flags) {
  auto* values = flags.SetAction(Launch);
  values->advisor.Declare(flags, /*needs_policy=*/false);
  flags.Text("--logs", "DIR", values->logs,
             "Write a streaming log of each compilation into this folder");
  values->advisor.DeclareReward(flags);
  flags.WarnIfIgnored({"--reward"}, "without --logs",
                      [values] { return !values->logs; });
  flags.Wrapped(values->command, "The compiler and its arguments").required =
      true;
}

}  // namespace toco_log::cli
