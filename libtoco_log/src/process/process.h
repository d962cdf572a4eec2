// This folder starts other programs, and handles signals.

#ifndef LIBTOCO_LOG_SRC_PROCESS_PROCESS_H_
#define LIBTOCO_LOG_SRC_PROCESS_PROCESS_H_

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace toco_log {

struct ProcessOptions {
  // Receives the child's output as it arrives. Returning false closes the pipe.
  using Reader = std::function<bool(std::string_view)>;

  // A stream that is not set here is inherited.
  std::optional<std::string_view> input;
  Reader read_output;
  Reader read_errors;
  // Sends its output to `read_errors` too, in the order that it was written.
  bool output_joins_errors = false;

  // Forwards terminating signals to the child. Only one call at a time may do
  // so.
  bool forward_signals = false;
  // Does not forward SIGHUP.
  bool keeps_hangup = false;
  // Called after each read, signal and wait. May return the longest time until
  // the next call.
  std::function<std::optional<std::chrono::milliseconds>()> tick;
  // Called with the signal that ended the child, if one did.
  std::function<void(int)> on_killed;
  // After this time the child is killed, and the status is DeadlineExceeded.
  std::optional<std::chrono::seconds> time_limit;
};

// Runs `command`, found on the PATH and without a shell, and gives its exit
// status, or 128 plus the signal that ended it. The status is NotFound if there
// is no such program. A grandchild that keeps a pipe open gets a tenth of a
// second.
absl::StatusOr<int> RunProcess(std::vector<std::string> command,
                               const ProcessOptions& options);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_PROCESS_PROCESS_H_
