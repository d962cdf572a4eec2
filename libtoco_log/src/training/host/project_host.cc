#include "libtoco_log/src/training/host/project_host.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/parallel.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/io/temporary_folder.h"
#include "libtoco_log/src/process/signals.h"
#include "libtoco_log/src/training/host/compiler_channel.h"
#include "libtoco_log/src/training/host/compiler_program.h"
#include "libtoco_log/src/training/host/precompiled_headers.h"

namespace toco_log {
namespace {

void ChooseCompiler(const std::vector<std::string>& compiler, CompileJob& job) {
  job.command = WithoutLaunchers(std::move(job.command), job.folder);
  if (compiler.empty() || job.command.empty()) return;
  const auto old = job.command.begin() +
                   static_cast<std::ptrdiff_t>(CompilerIndex(job.command));
  const std::vector<std::string> direct =
      WithoutLaunchers(compiler, job.folder);
  job.command.insert(job.command.erase(old), direct.begin(), direct.end());
}

// For C++20, CMake gives each source a map of the modules that it imports,
// which only the build writes. A source that imports none compiles without it.
void DropUnbuiltModuleMap(CompileJob& job) {
  std::erase_if(job.command, [&](const std::string& word) {
    std::error_code ignored;
    return word.starts_with('@') && word.ends_with(".modmap") &&
           !std::filesystem::exists(
               std::filesystem::path(job.folder) / word.substr(1), ignored);
  });
  // GCC's flags for that map mean nothing to the clang that replaces it.
  if (std::ranges::any_of(job.command, [](const std::string& word) {
        return word.starts_with("-fmodule-mapper=");
      })) {
    std::erase_if(job.command, [](const std::string& word) {
      return word == "-fmodules-ts" || word.starts_with("-fmodule-mapper=") ||
             word.starts_with("-fdeps-format=");
    });
  }
}

absl::StatusOr<HostedCompilation> HostWithTemporaryObject(
    CompileJob job, const CommandTraits& traits, HostOptions host) {
  if (Interruption() != 0) return HostedCompilation();
  TOCO_ASSIGN_OR_RETURN(const auto folder, MakeTemporaryFolder());
  job.command = traits.RedirectedTo(*folder + "/object.o");
  host.needs_usual_object &= host.reward_command.has_value();
  return HostCompiler(job, host);
}

HostedEntry HostEntry(size_t index, const CompileJob& job,
                      const HostOptions& host) {
  using enum CommandTraits::Work;
  ProtectInput(std::filesystem::path(job.folder) / job.source);
  HostedEntry entry = {
      .index = index, .job = job, .traits = CommandTraits::Of(job)};
  const CommandTraits& traits = entry.traits;
  if (!traits.unread.ok()) {
    // The file could name outputs in the project.
    entry.result = traits.unread;
  } else if (traits.work == kHeader || traits.work == kAssembly) {
    entry.is_skipped = true;
  } else if (traits.work == kOther || traits.is_shell_script) {
    // Its outputs are not known, so they could not be redirected.
    entry.result = InvalidError(
        "its command is not that of a compiler with a source, so it is not "
        "run");
  } else {
    entry.result = HostWithTemporaryObject(job, traits, host);
  }
  return entry;
}

}  // namespace

std::string HostedEntry::DescribeFailure() const {
  const absl::Status& error =
      result.ok() ? result->start_error : result.status();
  if (!error.ok()) return std::string(MessageOf(error));
  return fmt::format("the compiler exited with {}", result->exit_status);
}

absl::Status HostProject(
    std::vector<CompileJob> jobs, const HostOptions& host,
    const ProjectOptions& project,
    const std::function<absl::Status(HostedEntry&)>& visit) {
  for (CompileJob& job : jobs) {
    ChooseCompiler(project.compiler, job);
    DropUnbuiltModuleMap(job);
  }
  TOCO_ASSIGN_OR_RETURN(const auto headers, MakeTemporaryFolder());
  for (const CompileJob& maker : MovePrecompiledHeaders(*headers, jobs)) {
    // If this fails, so does each job that needs the header.
    if (Interruption() == 0)
      TOCO_RETURN_IF_ERROR(RunUnhosted(maker.command, maker.folder).status());
  }
  return RunInOrder(jobs.size(), project.threads, [&](size_t index) {
    return [&, entry = HostEntry(index, jobs[index], host)]() mutable {
      if (Interruption() != 0) return absl::AbortedError("interrupted");
      if (project.progress) project.progress(entry.index + 1, jobs.size());
      return visit(entry);
    };
  });
}

}  // namespace toco_log
