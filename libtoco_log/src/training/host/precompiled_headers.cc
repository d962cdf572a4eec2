#include "libtoco_log/src/training/host/precompiled_headers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <system_error>
#include <utility>

#include "libtoco_log/src/training/host/command_traits.h"

namespace toco_log {
namespace {

std::filesystem::path ResolveInJob(const CompileJob& job,
                                   const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(
      std::filesystem::absolute(job.folder / path, ignored), ignored);
}

bool ExistsForJob(const CompileJob& job, const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(job.folder / path, ignored);
}

// Replaces `-include-pch a.h.pch` by `-include a.h`, if that header is there.
void IncludeHeaderAsText(const CompileJob& job, const CompilerCommand& command,
                         CompilerArgument& argument) {
  const std::string header =
      std::filesystem::path(argument.value).replace_extension();
  if (!ExistsForJob(job, header)) return;
  const bool is_included = std::ranges::any_of(
      command.arguments, [&](const CompilerArgument& other) {
        return other.name == "-include" && other.value == header;
      });
  argument.words.clear();
  if (!is_included) argument.words = {"-include", header};
}

}  // namespace

std::vector<CompileJob> MovePrecompiledHeaders(const std::string& folder,
                                               std::vector<CompileJob>& jobs) {
  std::map<std::filesystem::path, size_t> maker_by_output;
  std::vector<std::pair<size_t, CompilerCommand>> users;
  for (size_t index = 0; index < jobs.size(); ++index) {
    CommandTraits traits = CommandTraits::Of(jobs[index]);
    if (traits.work == CommandTraits::Work::kHeader && !traits.outputs.empty())
      maker_by_output[ResolveInJob(jobs[index], traits.outputs[0])] = index;
    if (traits.command.Find("-include-pch") != nullptr)
      users.emplace_back(index, std::move(traits.command));
  }

  const auto moved_path = [&](size_t maker) {
    return fmt::format("{}/{}.pch", folder, maker);
  };
  std::set<size_t> needed;
  for (auto& [index, command] : users) {
    CompileJob& job = jobs[index];
    for (CompilerArgument& argument : command.arguments) {
      if (argument.name != "-include-pch") continue;
      const auto maker =
          maker_by_output.find(ResolveInJob(job, argument.value));
      if (maker != maker_by_output.end()) {
        needed.insert(maker->second);
        argument.words = {"-include-pch", moved_path(maker->second)};
      } else if (!ExistsForJob(job, argument.value)) {
        IncludeHeaderAsText(job, command, argument);
      }
    }
    job.command = command.Words();
  }

  std::vector<CompileJob> makers;
  for (const size_t index : needed)
    makers.emplace_back(jobs[index]).RedirectTo(moved_path(index));
  return makers;
}

}  // namespace toco_log
