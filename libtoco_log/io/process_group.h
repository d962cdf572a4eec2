#ifndef LIBTOCO_LOG_IO_PROCESS_GROUP_H_
#define LIBTOCO_LOG_IO_PROCESS_GROUP_H_

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace toco_log {

// A child with all that it starts, none of which outlives this object. The
// child itself also dies if this thread does. It has our standard streams.
class ProcessGroup {
 public:
  // Runs in `folder`, unless that is empty. If it cannot be run, it says so and
  // exits as a shell would, with 126 or 127.
  static absl::StatusOr<ProcessGroup> Start(std::vector<std::string> command,
                                            const std::string& folder);

  ProcessGroup(ProcessGroup&& other) noexcept;
  ProcessGroup& operator=(ProcessGroup&&) = delete;
  // Sends SIGTERM, and SIGKILL after a second at most.
  ~ProcessGroup();

  // The child's exit status, or 128 plus a signal, if it has ended by now.
  std::optional<int> Poll() const;

 private:
  explicit ProcessGroup(pid_t child) : child_(child) {}

  pid_t child_;
};

// From now on SIGINT, SIGTERM, SIGHUP and SIGQUIT only set Interruption(), so
// that children and temporary files can be cleaned up. An ignored one stays
// ignored. Unless `grace_seconds` is 0, SIGALRM ends the process that long
// after.
void CatchInterruptions(unsigned grace_seconds = 0);

// The signal that was caught, or 0.
int Interruption();

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_PROCESS_GROUP_H_
