#include "apps/common/program.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <new>
#include <string>
#include <tuple>

#include "absl/status/statusor.h"
#include "apps/common/command_line.h"
#include "apps/common/terminal.h"
#include "libtoco_log/io/child_conventions.h"
#include "libtoco_log/io/mapping_guard.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/utf8.h"

namespace toco_log::cli {
namespace {

// Set once by RunProgram. A signal handler can be given nothing else.
std::string_view program_name;

void ExitForShrunkFile(std::string_view file) {
  for (const std::string_view part : std::to_array<std::string_view>(
           {program_name, ": ", file, ": ", kShrankCause, "\n"}))
    WriteToStderr(part);
  _exit(static_cast<int>(ExitStatus::kError));
}

absl::StatusOr<ExitStatus> Run(const Program& program, int argc, char** argv) {
  try {
    TOCO_ASSIGN_OR_RETURN(
        const Action action,
        ParseCommandLine(program, {argv + std::min(argc, 1), argv + argc}));
    return action();
  } catch (const std::bad_alloc&) {
    return LimitError("out of memory");
  }
}

}  // namespace

int RunProgram(const Program& program, int argc, char** argv) {
  program_name = program.name;
  for (const int signal : kIgnoredSignals)
    std::ignore = std::signal(signal, SIG_IGN);
  CatchShrinkingFiles(ExitForShrunkFile);

  const absl::StatusOr<ExitStatus> result = Run(program, argc, argv);
  if (result.ok()) return static_cast<int>(*result);
  Report(MessageOf(result.status()));
  return static_cast<int>(ExitStatus::kError);
}

void Report(std::string_view message) {
  WriteToStderr(
      fmt::format("{}: {}\n", program_name, EscapeForTerminal(message)));
}

void Warn(std::string_view message) {
  Report(fmt::format("warning: {}", message));
}

}  // namespace toco_log::cli
