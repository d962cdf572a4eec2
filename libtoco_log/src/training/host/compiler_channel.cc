#include "libtoco_log/src/training/host/compiler_channel.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <optional>
#include <random>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/file_descriptor.h"
#include "libtoco_log/src/io/temporary_folder.h"
#include "libtoco_log/src/process/child_process.h"
#include "libtoco_log/src/process/signals.h"

namespace toco_log {
namespace {

// The FIFOs of one compiler, which are removed with this object. They lie
// directly in $TMPDIR: a folder would add 2% to the compilation of a small
// file.
class ChannelFifos {
 public:
  explicit ChannelFifos(std::string prefix) : base_(std::move(prefix)) {
    std::random_device random;
    base_ += fmt::format("{:08x}{:08x}", random(), random());
  }
  ChannelFifos(const ChannelFifos&) = delete;
  ChannelFifos& operator=(const ChannelFifos&) = delete;
  ~ChannelFifos() {
    for (const std::string& path : made_) unlink(path.c_str());
  }

  const std::string& base() const { return base_; }

  // Fails if the name is taken. The FIFO is opened for both reading and
  // writing, so that neither side blocks in open(2).
  absl::StatusOr<FileDescriptor> Make(const char* suffix) {
    const std::string path = base_ + suffix;
    if (mkfifo(path.c_str(), 0600) != 0) return SystemError(path, errno);
    made_.push_back(path);
    return FileDescriptor::Open(path, O_RDWR | O_NONBLOCK, path);
  }

 private:
  std::string base_;
  std::vector<std::string> made_;
};

// Appends what `fifo` holds now, and returns whether that was anything.
bool Receive(const FileDescriptor& fifo, std::string& pending) {
  // Small, as it is cleared for each request. An inliner's has 350 bytes.
  std::array<char, 8192> buffer = {};
  const ssize_t count = read(fifo.number(), buffer.data(), buffer.size());
  if (count > 0) pending.append(buffer.data(), count);
  return count > 0;
}

// Runs `command`, and calls `on_request` whenever `requests` can be read. That
// descriptor may be -1.
absl::StatusOr<int> Supervise(const std::vector<std::string>& command,
                              ChildOptions options, int requests,
                              const std::function<absl::Status()>& on_request,
                              absl::Status* start_error) {
  options.own_group = true;
  const auto child = ChildProcess::Start(command, options);
  if (!child.ok()) {
    if (start_error != nullptr) *start_error = child.status();
    return ShellStatus(child.status());
  }
  const FileDescriptor exit_signal = child->OpenExitSignal();
  // A signal wakes only one thread, so the others have to look.
  const int milliseconds = exit_signal.number() < 0 ? 5 : 100;
  std::array<pollfd, 2> waiting = {
      {{.fd = requests, .events = POLLIN, .revents = 0},
       {.fd = exit_signal.number(), .events = POLLIN, .revents = 0}}};
  while (Interruption() == 0) {
    if (poll(waiting.data(), waiting.size(), milliseconds) > 0 &&
        waiting[0].revents != 0) {
      TOCO_RETURN_IF_ERROR(on_request());
    } else if (const std::optional<int> status = child->Poll()) {
      return *status;
    }
  }
  return kSignalStatus + Interruption();
}

// Answers each whole record in `pending`, and removes it.
absl::Status Answer(StreamParser& parser, const ChannelListener& listen,
                    const FileDescriptor& answers, std::string& pending) {
  size_t done = 0;
  while (true) {
    const std::string_view rest = std::string_view(pending).substr(done);
    TOCO_ASSIGN_OR_RETURN(const auto record,
                          WithContext("the compiler's log", parser.Next(rest)));
    if (!record) break;
    TOCO_ASSIGN_OR_RETURN(const std::string answer, listen(parser, *record));
    if (write(answers.number(), answer.data(), answer.size()) !=
        std::ssize(answer)) {
      return InvalidError("the compiler does not read its answers");
    }
    done += record->size;
  }
  pending.erase(0, done);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<int> ServeCompiler(const CommandFactory& command_for,
                                  const ChildOptions& child,
                                  const ChannelListener& listen,
                                  absl::Status* start_error) {
  TOCO_ASSIGN_OR_RETURN(std::string prefix, TemporaryPrefix());
  ChannelFifos fifos(std::move(prefix));
  TOCO_ASSIGN_OR_RETURN(const FileDescriptor answers, fifos.Make(".in"));
  TOCO_ASSIGN_OR_RETURN(const FileDescriptor requests, fifos.Make(".out"));
  StreamParser parser;
  std::string pending;
  const auto on_request = [&] {
    Receive(requests, pending);
    return Answer(parser, listen, answers, pending);
  };
  TOCO_ASSIGN_OR_RETURN(const int status,
                        Supervise(command_for(fifos.base()), child,
                                  requests.number(), on_request, start_error));
  if (status != 0) return status;
  // It may have written more between the last wait and its exit.
  while (Receive(requests, pending))
    TOCO_RETURN_IF_ERROR(Answer(parser, listen, answers, pending));
  if (!pending.empty())
    return DamageError("the compiler ended in the middle of a record");
  return 0;
}

absl::StatusOr<int> RunUnhosted(const std::vector<std::string>& command,
                                const std::string& folder,
                                absl::Status* start_error) {
  return Supervise(command, {.folder = folder}, -1, nullptr, start_error);
}

}  // namespace toco_log
