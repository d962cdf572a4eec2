#include "toco_capture.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <memory>
#include <mutex>
#include <new>
#include <optional>
#include <tuple>

#include "libtoco_log/src/capture/c_api/stderr_capture.h"
#include "libtoco_log/src/log_lines/record_parts.h"

struct toco_capture {  // NOLINT(readability-identifier-naming): the C API's.
  std::shared_ptr<toco_log::StderrCapture> state;
  size_t own_size = 0;  // How much of the last record's message belongs to it.
};

namespace toco_log {
namespace {

constexpr std::array kCrashSignals = {SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE};

// There is one descriptor 2, and a signal handler takes no context.
std::mutex start_mutex;
std::atomic<StderrCapture*> running = nullptr;
std::array<std::optional<struct sigaction>, NSIG> replaced_actions;

void OnCrash(int signal, siginfo_t* info, void* /*context*/) {
  if (StderrCapture* capture = running)
    capture->End(StderrCapture::Ending::kCrash);
  sigaction(signal, &*replaced_actions[signal], nullptr);
  // A hardware fault recurs when the handler returns; a sent signal does not.
  if (info->si_code <= 0) std::ignore = std::raise(signal);
}

// The handlers are never removed, because a later handler may chain to them.
void CatchCrashes() {
  for (const int signal : kCrashSignals) {
    struct sigaction before = {};
    sigaction(signal, nullptr, &before);
    // A JVM handles faults itself, and calls abort() for fatal ones.
    if (replaced_actions[signal] ||
        (signal != SIGABRT && before.sa_handler != SIG_DFL))
      continue;
    replaced_actions[signal] = before;
    struct sigaction action = {};
    action.sa_sigaction = OnCrash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(signal, &action, nullptr);
  }
}

[[gnu::destructor]] void OnExit() {
  StderrCapture* capture = running;
  if (capture == nullptr) return;
  std::ignore = std::fflush(stderr);
  capture->End(StderrCapture::Ending::kExit);
}

}  // namespace
}  // namespace toco_log

toco_capture* toco_capture_start() {
  const std::scoped_lock lock(toco_log::start_mutex);
  if (toco_log::running != nullptr) {
    errno = EBUSY;
    return nullptr;
  }
  try {
    auto capture = std::make_unique<toco_capture>();
    capture->state = toco_log::StderrCapture::Start();
    if (!capture->state) return nullptr;
    toco_log::running = capture->state.get();
    toco_log::CatchCrashes();
    return capture.release();
  } catch (const std::bad_alloc&) {
    errno = ENOMEM;
    return nullptr;
  }
}

toco_capture_result toco_capture_next(toco_capture* capture, int timeout_ms,
                                      toco_capture_record* record) {
  toco_log::RecordQueue& queue = capture->state->queue();
  const toco_log::LogRecord* next = queue.Pull(
      timeout_ms < 0 ? std::nullopt
                     : std::optional(std::chrono::milliseconds(timeout_ms)));
  if (next == nullptr)
    return queue.has_ended() ? TOCO_CAPTURE_ENDED : TOCO_CAPTURE_TIMEOUT;
  capture->own_size =
      next->own_lines
          ? toco_log::FirstLines(next->message, *next->own_lines).size()
          : next->message.size();
  *record = {.severity = static_cast<toco_capture_severity>(next->severity),
             .unix_micros = next->micros,
             .message = next->message.c_str(),
             .message_size = next->message.size(),
             .file = next->file.c_str(),
             .line = next->line.value_or(0),
             .thread = next->thread.value_or(0),
             .logger = next->logger.c_str()};
  return TOCO_CAPTURE_RECORD;
}

size_t toco_capture_own_size(const toco_capture* capture) {
  return capture->own_size;
}

int toco_capture_real_stderr(const toco_capture* capture) {
  return capture->state->real_stderr();
}

void toco_capture_stop(toco_capture* capture) {
  const std::scoped_lock lock(toco_log::start_mutex);
  if (toco_log::running != capture->state.get()) return;
  std::ignore = std::fflush(stderr);
  capture->state->End(toco_log::StderrCapture::Ending::kStop);
  toco_log::running = nullptr;
}

void toco_capture_free(toco_capture* capture) {
  if (capture == nullptr) return;
  toco_capture_stop(capture);
  capture->state->WriteRest();
  delete capture;
}
