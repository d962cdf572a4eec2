#include "libtoco_log/io/signal_forwarder.h"

#include <array>
#include <atomic>
#include <cerrno>

namespace toco_log {
namespace {

constexpr std::array kSignals = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                 SIGUSR1, SIGUSR2, SIGALRM};

// A signal handler can be given nothing but a global.
std::atomic<pid_t> target = 0;

void Forward(int signal, siginfo_t* info, void* /*context*/) {
  // A terminal sends these two to the whole group, so the child has them.
  if ((signal == SIGINT || signal == SIGQUIT) && info->si_code == SI_KERNEL) {
    return;
  }
  const int saved_errno = errno;
  if (const pid_t child = target; child > 0) kill(child, signal);
  errno = saved_errno;
}

}  // namespace

SignalForwarder::SignalForwarder(bool keeps_hangup)
    : signals_(kSignals.begin(), kSignals.end()) {
  if (keeps_hangup) std::erase(signals_, SIGHUP);
  sigset_t held = {};
  sigemptyset(&held);
  for (const int signal : signals_) sigaddset(&held, signal);
  pthread_sigmask(SIG_BLOCK, &held, &mask_);
}

void SignalForwarder::ForwardTo(pid_t child) {
  target = child;
  struct sigaction forward = {};
  forward.sa_sigaction = Forward;
  forward.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int signal : signals_) {
    replaced_.emplace_back().first = signal;
    sigaction(signal, &forward, &replaced_.back().second);
  }
  pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
}

SignalForwarder::~SignalForwarder() {
  for (const auto& [signal, action] : replaced_) {
    sigaction(signal, &action, nullptr);
  }
  target = 0;
  pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
}

}  // namespace toco_log
