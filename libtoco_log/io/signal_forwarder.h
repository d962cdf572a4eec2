#ifndef LIBTOCO_LOG_IO_SIGNAL_FORWARDER_H_
#define LIBTOCO_LOG_IO_SIGNAL_FORWARDER_H_

#include <sys/types.h>

#include <csignal>
#include <utility>
#include <vector>

namespace toco_log {

// While it lives, the signals that would end this process go to a child. Those
// that come before the child is known are held back for it.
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

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_SIGNAL_FORWARDER_H_
