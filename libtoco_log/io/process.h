#ifndef LIBTOCO_LOG_IO_PROCESS_H_
#define LIBTOCO_LOG_IO_PROCESS_H_

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace toco_log {

struct ProcessOptions {
  // Takes what the child writes, as it comes. Returning false closes the pipe.
  using Reader = std::function<bool(std::string_view)>;

  // A stream that is not set here is the same as ours.
  std::optional<std::string_view> input;
  Reader read_output;
  Reader read_errors;
  // Sends its output to `read_errors` too, in the order that it was written.
  bool output_joins_errors = false;

  // Passes on the signals that would end us. Only one call at a time may.
  bool forward_signals = false;
  // Leaves SIGHUP to us all the same.
  bool keeps_hangup = false;
  // Called after each read, signal and wait. Says how soon at the latest to
  // call it again, if that matters.
  std::function<std::optional<std::chrono::milliseconds>()> tick;
  // Then the child is killed, and the status is DeadlineExceeded.
  std::optional<std::chrono::seconds> time_limit;
};

// Runs `command`, found on the PATH and without a shell, and gives its exit
// status, or 128 plus the signal that ended it. The status is NotFound if there
// is no such program. A grandchild that keeps a pipe open gets a tenth of a
// second.
absl::StatusOr<int> RunProcess(std::vector<std::string> command,
                               const ProcessOptions& options);

// What a shell exits with for such an error of RunProcess: 127 or 126.
int ShellStatus(const absl::Status& error);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_PROCESS_H_
