#include "libtoco_log/src/io/file_descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/protected_inputs.h"

namespace toco_log {
namespace {

// Whether to retry the call that just failed. A parent process may have left a
// shared pipe non-blocking, so on EAGAIN this first waits for `event`.
bool AwaitRetry(int number, int16_t event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd waiting = {.fd = number, .events = event, .revents = 0};
  return poll(&waiting, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

absl::StatusOr<FileDescriptor> FileDescriptor::Open(const std::string& path,
                                                    int flags,
                                                    std::string name) {
  if ((flags & O_ACCMODE) != O_RDONLY)
    TOCO_RETURN_IF_ERROR(EnsureOutputIsNotInput(path));
  const int number = open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0666);
  if (number < 0) return SystemError(name, errno);
  return FileDescriptor(number, std::move(name));
}

absl::StatusOr<FileDescriptor> FileDescriptor::Duplicate(int number,
                                                         std::string name) {
  const int copy = fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (copy < 0) return SystemError(name, errno);
  return FileDescriptor(copy, std::move(name));
}

FileDescriptor::FileDescriptor(int number, std::string name)
    : number_(number), name_(std::move(name)) {}

FileDescriptor::FileDescriptor(FileDescriptor&& other) noexcept
    : number_(std::exchange(other.number_, -1)),
      name_(std::move(other.name_)) {}

FileDescriptor& FileDescriptor::operator=(FileDescriptor&& other) noexcept {
  std::swap(number_, other.number_);
  std::swap(name_, other.name_);
  return *this;
}

FileDescriptor::~FileDescriptor() {
  if (number_ >= 0) close(number_);
}

absl::StatusOr<size_t> FileDescriptor::Read(std::span<char> buffer) const {
  while (true) {
    const ssize_t count = read(number_, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<size_t>(count);
    if (!AwaitRetry(number_, POLLIN)) return SystemError(name_, errno);
  }
}

absl::Status FileDescriptor::Write(std::string_view data) const {
  while (!data.empty()) {
    const ssize_t count = write(number_, data.data(), data.size());
    if (count >= 0) {
      data.remove_prefix(static_cast<size_t>(count));
    } else if (errno == EPIPE) {
      return absl::CancelledError(name_ + ": the pipe was closed");
    } else if (!AwaitRetry(number_, POLLOUT)) {
      return SystemError(name_, errno);
    }
  }
  return absl::OkStatus();
}

absl::Status FileDescriptor::Close() {
  if (close(std::exchange(number_, -1)) != 0 && errno != EINTR) {
    return SystemError(name_, errno);
  }
  return absl::OkStatus();
}

}  // namespace toco_log
