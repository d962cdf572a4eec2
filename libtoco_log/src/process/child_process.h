#ifndef LIBTOCO_LOG_SRC_PROCESS_CHILD_PROCESS_H_
#define LIBTOCO_LOG_SRC_PROCESS_CHILD_PROCESS_H_

#include <sys/types.h>

#include <array>
#include <csignal>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// The executables ignore these signals, so that a closed pipe and a file size
// limit show as errors of write(2). A child does not inherit that.
inline constexpr std::array kIgnoredSignals = {SIGPIPE, SIGXFSZ};

// A shell's exit statuses.
inline constexpr int kCannotRunStatus = 126;
inline constexpr int kNotFoundStatus = 127;
inline constexpr int kSignalStatus = 128;  // Plus the signal's number.

struct ChildOptions {
  // The working directory; empty for ours.
  std::string folder = {};
  // Pairs of our descriptor and the standard stream that it becomes.
  std::vector<std::pair<int, int>> redirections = {};
  // The child's signal mask; null for that of the calling thread.
  const sigset_t* signal_mask = nullptr;
  // Gives the child a process group of its own, which is killed as a whole. The
  // child then also dies if the calling thread does.
  bool own_group = false;
};

// A running program, which does not outlive this object. Every child process is
// started here.
class ChildProcess {
 public:
  // Finds the program on the PATH. The status is NotFound if it is not there.
  static absl::StatusOr<ChildProcess> Start(std::vector<std::string> command,
                                            const ChildOptions& options);

  ChildProcess(ChildProcess&& other) noexcept
      : pid_(std::exchange(other.pid_, 0)), own_group_(other.own_group_) {}
  ChildProcess& operator=(ChildProcess&&) = delete;
  // Sends SIGKILL. A process group first gets the signal of an Interruption(),
  // or else SIGTERM, and up to a second.
  ~ChildProcess();

  pid_t pid() const { return pid_; }

  // The exit status, or 128 plus a signal, if the child has ended by now.
  std::optional<int> Poll() const;
  // The signal that has ended the child, or 0.
  int EndingSignal() const;

  // A descriptor that can be read once the child has ended. Before Linux 5.3
  // there is none, and its number is -1.
  FileDescriptor OpenExitSignal() const;

 private:
  ChildProcess(pid_t pid, bool own_group) : pid_(pid), own_group_(own_group) {}

  pid_t pid_;
  bool own_group_;
};

// Turns this process into `command`, found on the PATH. Returns only if that
// fails, with an error like those of ChildProcess::Start.
absl::Status ReplaceProcess(std::vector<std::string> command);

// What a shell exits with for an error of ChildProcess::Start: 127 or 126.
int ShellStatus(const absl::Status& error);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_PROCESS_CHILD_PROCESS_H_
