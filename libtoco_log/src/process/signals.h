#ifndef LIBTOCO_LOG_SRC_PROCESS_SIGNALS_H_
#define LIBTOCO_LOG_SRC_PROCESS_SIGNALS_H_

#include <sys/types.h>

#include <csignal>
#include <string>
#include <utility>
#include <vector>

namespace toco_log {

// While this object exists, terminating signals are forwarded to a child. Until
// ForwardTo is called, they are blocked.
class SignalForwarder {
 public:
  explicit SignalForwarder(bool keeps_hangup);
  SignalForwarder(const SignalForwarder&) = delete;
  SignalForwarder& operator=(const SignalForwarder&) = delete;
  ~SignalForwarder();

  // The signal mask from before, which the child has to start with.
  const sigset_t& mask() const { return mask_; }

  void ForwardTo(pid_t child);

 private:
  std::vector<int> signals_;
  sigset_t mask_ = {};
  std::vector<std::pair<int, struct sigaction>> replaced_;
};

// From now on SIGINT, SIGTERM, SIGHUP and SIGQUIT only set Interruption(), so
// that children and temporary files can be cleaned up. An ignored signal stays
// ignored. Unless `grace_seconds` is 0, SIGALRM ends the process that long
// after the first signal.
void CatchInterruptions(unsigned grace_seconds = 0);

// The signal that was caught, or 0.
int Interruption();

// Such as "SIGKILL (signal 9)".
std::string DescribeSignal(int signal);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_PROCESS_SIGNALS_H_
