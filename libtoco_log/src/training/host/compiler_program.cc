#include "libtoco_log/src/training/host/compiler_program.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>

#include "libtoco_log/src/base/environment.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

std::string ProgramName(const std::string& word) {
  return std::filesystem::path(word).filename();
}

bool IsCacheOrDistributor(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"buildcache", "ccache", "distcc", "icecc", "sccache"});
  return std::ranges::count(kNames, name) > 0;
}

// Matches the settings in `env NAME=VALUE` and `ccache key=value`.
bool IsAssignment(std::string_view word) {
  return !word.starts_with('-') && Contains(SplitOnce(word, '/').first, '=');
}

bool IsOptionOrResponseFile(std::string_view word) {
  return word.starts_with('-') || word.starts_with('@');
}

// The name of the executable that `path` leads to through links.
std::optional<std::string> LinkedName(std::filesystem::path path) {
  // This also rules out a loop of links.
  if (access(path.c_str(), X_OK) != 0) return std::nullopt;
  // Not canonical(), which makes a system call for each folder on the way.
  while (true) {
    std::error_code error;
    const std::filesystem::path target = read_symlink(path, error);
    if (error) return path.filename();
    path = path.parent_path() / target;
  }
}

struct FoundProgram {
  // Empty unless a link to a cache was passed over.
  std::string path_behind_cache;
  std::string linked_name;
};

// Finds `word` as a shell does, and goes on along the PATH as a cache does if
// it is called by a compiler's name.
FoundProgram FindBehindCaches(const std::string& word,
                              const std::filesystem::path& folder) {
  bool passed_cache = false;
  if (Contains(word, '/')) {
    const std::string name = LinkedName(folder / word).value_or("");
    if (!IsCacheOrDistributor(name)) return {"", name};
    passed_cache = true;
  }
  const std::string search_path = GetEnv("PATH");
  for (const std::string_view entry : Split(search_path, ':')) {
    const auto path = std::filesystem::path(entry) / ProgramName(word);
    const std::optional<std::string> name = LinkedName(folder / path);
    if (!name) continue;
    if (!IsCacheOrDistributor(*name))
      return {passed_cache ? path.string() : "", *name};
    passed_cache = true;
  }
  return {};
}

}  // namespace

size_t CompilerIndex(const std::vector<std::string>& command) {
  size_t first = 0;
  while (first + 1 < command.size() &&
         (ProgramName(command[first]) == "env" || IsAssignment(command[first])))
    ++first;
  for (size_t index = first;
       index < command.size() && !IsOptionOrResponseFile(command[index]);
       ++index) {
    const std::string name = ProgramName(command[index]);
    // A source such as clang.cc is not the compiler, but clang-6.0 is.
    if (Contains(name, "clang") &&
        HasOnly(SplitOnce(name, '.').second, "0123456789."))
      return index;
  }
  return first;
}

std::vector<std::string> WithoutLaunchers(std::vector<std::string> command,
                                          const std::string& folder) {
  for (auto word = command.begin();
       word != command.end() && !IsOptionOrResponseFile(*word);) {
    const std::string name = IsAssignment(*word) ? "" : ProgramName(*word);
    const auto mark = std::find(word, command.end(), "--");
    if (name == "toco-train" && command.end() - mark > 1) {
      word = command.erase(word, mark + 1);
    } else if (IsCacheOrDistributor(name)) {
      word = command.erase(
          word, std::find_if_not(word + 1, command.end(), IsAssignment));
      // If no compiler follows the wrapper, it is `cc`, as distcc assumes.
      if (word == command.end() || IsOptionOrResponseFile(*word))
        word = command.insert(word, "cc");
    } else {
      ++word;
    }
  }
  if (command.empty()) return command;
  std::string& compiler = command[CompilerIndex(command)];
  const FoundProgram found = FindBehindCaches(compiler, folder);
  if (!found.path_behind_cache.empty()) compiler = found.path_behind_cache;
  return command;
}

CompilerFamily FamilyOf(const std::vector<std::string>& command,
                        const std::string& folder) {
  const std::string name =
      FindBehindCaches(command[CompilerIndex(command)], folder).linked_name;
  if (Contains(name, "clang")) return CompilerFamily::kClang;
  // Such as "gcc" or "x86_64-linux-gnu-g++-12".
  for (const std::string_view part : Split(name, '-')) {
    if (part == "gcc" || part == "g++") return CompilerFamily::kGcc;
  }
  return CompilerFamily::kUnknown;
}

}  // namespace toco_log
