#include "libtoco_log/src/training/host/side_files.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

// Options that only write a file, or only say how. None changes the code.
// clang-format off
constexpr auto kSideFileOptions = std::to_array<std::string_view>({
    // Dependencies.
    "--write-dependencies", "--write-user-dependencies", "-MD", "-MF", "-MJ",
    "-MMD", "-MP", "-MQ", "-MT", "-MV", "-dependency-dot", "-dependency-file",
    "-gen-cdb-fragment-path", "-header-include-file", "-module-dependency-dir",
    // Diagnostics and reports.
    "--save-stats", "--serialize-diagnostics", "-diagnostic-log-file",
    "-fcrash-diagnostics-dir", "-foptimization-record-file",
    "-fproc-stat-report", "-ftime-trace", "-ftime-trace-granularity",
    "-ftime-trace-verbose", "-gen-reproducer", "-index-store-path",
    "-opt-record-file", "-save-stats", "-serialize-diagnostic-file",
    "-serialize-diagnostics", "-stack-usage-file", "-stats-file",
    // Further products.
    "--save-temps", "-dumpdir", "-fmodule-output", "-fthin-link-bitcode", "-o",
    "-save-temps"});
// clang-format on

// Options whose path is written to, but whose absence could change the code.
constexpr auto kMovedOptions = std::to_array<std::string_view>(
    {"-coverage-notes-file", "-fmodules-cache-path", "-split-dwarf-output"});

bool WritesSideFile(const CompilerArgument& argument) {
  const std::string& name = argument.name;
  if (name.starts_with("-Wp,"))
    return Contains(name, ",-M") || Contains(name, ",-dependency-file");
  // The assembler's listing, and the linker's map.
  if (name.starts_with("-Wa,")) return name.starts_with("-Wa,-a");
  if (name == "-Wl,-Map") return !argument.value.empty();
  if (name.starts_with("-Wl,-Map,")) return true;
  if (name == "-mllvm") return Contains(argument.value, "-info-output-file=");
  return std::ranges::count(kSideFileOptions, name) > 0;
}

}  // namespace

void RedirectOutputs(const std::string& object, CompilerCommand& command) {
  std::erase_if(command.arguments, WritesSideFile);
  for (CompilerArgument& argument : command.arguments) {
    if (std::ranges::count(kMovedOptions, argument.name) == 0) continue;
    std::string& word = argument.words.back();
    word.resize(word.size() - argument.value.size());
    word += argument.value = object + argument.name;
  }
  const auto add = [&](CompilerArgument argument) {
    command.arguments.insert(
        std::ranges::find(command.arguments, "--", &CompilerArgument::name),
        std::move(argument));
  };
  // A configuration file may name a dependency file, and the last name counts.
  if (command.Find("--config") != nullptr) {
    add({.name = "-MD", .value = "", .words = {"-MD"}});
    add({.name = "-MF",
         .value = object + ".d",
         .words = {"-MF", object + ".d"}});
  }
  add({.name = "-o", .value = object, .words = {"-o", object}});
}

}  // namespace toco_log
