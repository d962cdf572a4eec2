#include "libtoco_log/io/process_group.h"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <thread>
#include <tuple>
#include <utility>

#include "libtoco_log/io/child_conventions.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/utf8.h"

namespace toco_log {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<unsigned> grace = 0;

void OnInterruption(int signal) {
  if (caught_signal.exchange(signal) == 0 && grace > 0) alarm(grace);
}

}  // namespace

absl::StatusOr<ProcessGroup> ProcessGroup::Start(
    std::vector<std::string> command, const std::string& folder) {
  if (command.empty()) return InvalidError("no command was given");
  const std::vector<char*> arguments = ArgumentVector(command);
  const std::string complaint =
      EscapeForTerminal(fmt::format("cannot run '{}'{}", command.front(),
                                    folder.empty() ? "" : " in " + folder)) +
      '\n';

  // posix_spawn cannot ask for a signal on our death.
  const pid_t child = fork();
  if (child < 0) return SystemError(command.front(), errno);
  if (child == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int ignored : kIgnoredSignals)
      std::ignore = std::signal(ignored, SIG_DFL);
    // Out of the terminal's own group, it would be stopped for using that.
    for (const int stop : {SIGTTIN, SIGTTOU})
      std::ignore = std::signal(stop, SIG_IGN);
    if (folder.empty() || chdir(folder.c_str()) == 0)
      execvp(arguments[0], arguments.data());
    const int status = errno == ENOENT ? kNotFoundStatus : kCannotRunStatus;
    std::ignore = write(STDERR_FILENO, complaint.data(), complaint.size());
    _exit(status);
  }
  setpgid(child, child);
  return ProcessGroup(child);
}

ProcessGroup::ProcessGroup(ProcessGroup&& other) noexcept
    : child_(std::exchange(other.child_, 0)) {}

// The child is not reaped before the end, so its group's number stays ours.
std::optional<int> ProcessGroup::Poll() const {
  siginfo_t info = {};
  if (waitid(P_PID, child_, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
    return kCannotRunStatus;
  if (info.si_pid == 0) return std::nullopt;
  return ExitStatusOf(info);
}

ProcessGroup::~ProcessGroup() {
  if (child_ == 0) return;
  kill(-child_, SIGTERM);
  for (int waits = 0; waits < 100 && !Poll(); ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  kill(-child_, SIGKILL);
  while (waitpid(child_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void CatchInterruptions(unsigned grace_seconds) {
  grace = grace_seconds;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (std::signal(signal, OnInterruption) == SIG_IGN) {
      std::ignore = std::signal(signal, SIG_IGN);
    }
  }
}

int Interruption() { return caught_signal; }

}  // namespace toco_log
