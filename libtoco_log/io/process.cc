#include "libtoco_log/io/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <iterator>
#include <tuple>
#include <utility>

#include "absl/status/status.h"
#include "libtoco_log/io/child_conventions.h"
#include "libtoco_log/io/file_descriptor.h"
#include "libtoco_log/io/signal_forwarder.h"
#include "libtoco_log/io/status.h"

namespace toco_log {
namespace {

using Clock = std::chrono::steady_clock;

struct Pipe {
  FileDescriptor file;
  const ProcessOptions::Reader* reader;
};

// Everything that a child is started with.
class Launch {
 public:
  Launch() {
    posix_spawn_file_actions_init(&actions_);
    posix_spawnattr_init(&attributes_);
  }
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch() {
    posix_spawn_file_actions_destroy(&actions_);
    posix_spawnattr_destroy(&attributes_);
  }

  // From a file in memory, so that writing it cannot wait on the child.
  absl::Status SetInput(std::string_view input) {
    FileDescriptor file(memfd_create("input", MFD_CLOEXEC), "a child's input");
    if (file.number() < 0) return SystemError(file.name(), errno);
    TOCO_RETURN_IF_ERROR(file.Write(input));
    lseek(file.number(), 0, SEEK_SET);
    Give(std::move(file), {STDIN_FILENO});
    return absl::OkStatus();
  }

  absl::Status AddPipe(const std::vector<int>& streams,
                       const ProcessOptions::Reader& reader,
                       std::vector<Pipe>& pipes) {
    std::array<int, 2> ends = {};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return SystemError("a pipe", errno);
    pipes.push_back({FileDescriptor(ends[0], "a child's output"), &reader});
    Give(FileDescriptor(ends[1], "a pipe"), streams);
    return absl::OkStatus();
  }

  // `mask` may be null.
  absl::StatusOr<pid_t> Start(std::vector<std::string>& command,
                              const sigset_t* mask) {
    sigset_t defaults = {};
    sigemptyset(&defaults);
    for (const int signal : kIgnoredSignals) sigaddset(&defaults, signal);
    posix_spawnattr_setsigdefault(&attributes_, &defaults);
    if (mask != nullptr) posix_spawnattr_setsigmask(&attributes_, mask);
    posix_spawnattr_setflags(
        &attributes_,
        POSIX_SPAWN_SETSIGDEF | (mask != nullptr ? POSIX_SPAWN_SETSIGMASK : 0));

    const std::vector<char*> arguments = ArgumentVector(command);
    pid_t child = 0;
    const int error = posix_spawnp(&child, command.front().c_str(), &actions_,
                                   &attributes_, arguments.data(), environ);
    given_.clear();
    if (error != 0) return SystemError(command.front(), error);
    return child;
  }

 private:
  void Give(FileDescriptor file, const std::vector<int>& streams) {
    for (const int stream : streams) {
      posix_spawn_file_actions_adddup2(&actions_, file.number(), stream);
    }
    given_.push_back(std::move(file));
  }

  posix_spawn_file_actions_t actions_ = {};
  posix_spawnattr_t attributes_ = {};
  std::vector<FileDescriptor> given_;
};

// Passes on what `pipe` holds now. False if it has ended, or is not wanted.
bool Drain(const Pipe& pipe) {
  int size = 0;
  if (ioctl(pipe.file.number(), FIONREAD, &size) != 0 || size == 0)
    return false;
  std::string data(size, '\0');
  data.resize(pipe.file.Read(data).value_or(0));
  return (*pipe.reader)(data);
}

// Waits until a pipe is ready, or `also` is, or for `limit`.
void DrainWhenReady(std::vector<Pipe>& pipes, int also,
                    std::chrono::milliseconds limit) {
  std::vector<pollfd> waiting;
  waiting.reserve(pipes.size() + 1);
  for (const Pipe& pipe : pipes)
    waiting.push_back(
        {.fd = pipe.file.number(), .events = POLLIN, .revents = 0});
  waiting.push_back({.fd = also, .events = POLLIN, .revents = 0});
  if (poll(waiting.data(), waiting.size(), static_cast<int>(limit.count())) <=
      0)
    return;
  for (auto index = std::ssize(pipes) - 1; index >= 0; --index) {
    if (waiting[index].revents != 0 && !Drain(pipes[index]))
      pipes.erase(pipes.begin() + index);
  }
}

absl::StatusOr<int> Await(pid_t child, std::vector<Pipe>& pipes,
                          const ProcessOptions& options) {
  using std::chrono::milliseconds;
  const auto pump = [&](int also, milliseconds limit) {
    DrainWhenReady(
        pipes, also,
        options.tick ? std::min(limit, options.tick().value_or(limit)) : limit);
  };
  // The child's end wakes no pipe that a grandchild has too. Before Linux 5.3
  // nothing tells of it, so it is looked for often.
  const FileDescriptor ending(
      static_cast<int>(syscall(SYS_pidfd_open, child, 0)), "a child");
  const milliseconds longest_wait(ending.number() < 0 ? 10 : 1000);
  const Clock::time_point start = Clock::now();
  siginfo_t info = {};
  while (true) {
    if (waitid(P_PID, child, &info, WEXITED | WNOHANG) != 0)
      return SystemError("waitid", errno);
    if (info.si_pid != 0) break;
    if (options.time_limit && Clock::now() - start > *options.time_limit) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, 0);
      return absl::DeadlineExceededError(
          fmt::format("it took more than {} s", options.time_limit->count()));
    }
    pump(ending.number(), longest_wait);
  }
  for (const Clock::time_point end = Clock::now() + milliseconds(100);
       !pipes.empty() && Clock::now() < end;)
    pump(-1, milliseconds(10));
  std::ranges::for_each(pipes, Drain);
  return ExitStatusOf(info);
}

}  // namespace

absl::StatusOr<int> RunProcess(std::vector<std::string> command,
                               const ProcessOptions& options) {
  if (command.empty()) return InvalidError("no command was given");
  // A parent may have left it ignored, which would throw the child's status
  // away.
  if (struct sigaction action = {}; sigaction(SIGCHLD, nullptr, &action) == 0 &&
                                    action.sa_handler == SIG_IGN) {
    std::ignore = std::signal(SIGCHLD, SIG_DFL);
  }
  Launch launch;
  std::vector<Pipe> pipes;
  if (options.input) TOCO_RETURN_IF_ERROR(launch.SetInput(*options.input));
  std::vector<int> error_streams = {STDERR_FILENO};
  if (options.output_joins_errors) {
    error_streams.push_back(STDOUT_FILENO);
  } else if (options.read_output) {
    TOCO_RETURN_IF_ERROR(
        launch.AddPipe({STDOUT_FILENO}, options.read_output, pipes));
  }
  if (options.read_errors) {
    TOCO_RETURN_IF_ERROR(
        launch.AddPipe(error_streams, options.read_errors, pipes));
  }

  std::optional<SignalForwarder> forwarder;
  if (options.forward_signals) forwarder.emplace(options.keeps_hangup);
  TOCO_ASSIGN_OR_RETURN(
      const pid_t child,
      launch.Start(command, forwarder ? &forwarder->mask() : nullptr));
  if (forwarder) forwarder->ForwardTo(child);
  return Await(child, pipes, options);
}

int ShellStatus(const absl::Status& error) {
  return absl::IsNotFound(error) ? kNotFoundStatus : kCannotRunStatus;
}

}  // namespace toco_log
