// What all ways of starting a child have in common.

#ifndef LIBTOCO_LOG_IO_CHILD_CONVENTIONS_H_
#define LIBTOCO_LOG_IO_CHILD_CONVENTIONS_H_

#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <string>
#include <vector>

namespace toco_log {

// The executables ignore these, so that a closed pipe and a file size limit
// show as errors of write(2). A child must not inherit that.
inline constexpr std::array kIgnoredSignals = {SIGPIPE, SIGXFSZ};

// A shell's exit statuses.
inline constexpr int kCannotRunStatus = 126;
inline constexpr int kNotFoundStatus = 127;
inline constexpr int kSignalStatus = 128;  // Plus the signal's number.

inline int ExitStatusOf(const siginfo_t& ended) {
  return ended.si_code == CLD_EXITED ? ended.si_status
                                     : kSignalStatus + ended.si_status;
}

// For exec. Valid while `command` is.
inline std::vector<char*> ArgumentVector(std::vector<std::string>& command) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(),
                         [](std::string& word) { return word.data(); });
  return arguments;
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_CHILD_CONVENTIONS_H_
