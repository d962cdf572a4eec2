#include "libtoco_log/src/io/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <span>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/io/mapped_file.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/io/spool.h"

namespace toco_log {
namespace {

constexpr size_t kReadBytes = size_t{128} << 10;

}  // namespace

InputFile::InputFile(FileDescriptor file) : file_(std::move(file)) {}

absl::StatusOr<InputFile> InputFile::Open(const std::string& path, Fifo fifo) {
  if (path.empty()) return InvalidError("a file name is empty");
  const int flags = O_RDONLY | (fifo == Fifo::kGiveUp ? O_NONBLOCK : 0);
  TOCO_ASSIGN_OR_RETURN(
      FileDescriptor file,
      path == "-" ? FileDescriptor::Duplicate(STDIN_FILENO, "standard input")
                  : FileDescriptor::Open(path, flags, path));
  struct stat info = {};
  if (fstat(file.number(), &info) != 0) return SystemError(file.name(), errno);
  if (fifo == Fifo::kGiveUp && S_ISFIFO(info.st_mode)) {
    constexpr int kMilliseconds = 1000;
    pollfd first_bytes = {.fd = file.number(), .events = POLLIN, .revents = 0};
    poll(&first_bytes, 1, kMilliseconds);
  }

  InputFile input(std::move(file));
  // Files under /proc claim to be empty, and standard input may be a file of
  // which the caller has already read a part.
  if (S_ISREG(info.st_mode) && info.st_size > 0 &&
      (path != "-" || lseek(input.file_.number(), 0, SEEK_CUR) == 0)) {
    input.mappable_size_ = info.st_size;
  }
  TOCO_RETURN_IF_ERROR(input.ReadHead());
  return input;
}

void InputFile::Protect() const { ProtectInput(file_.number()); }

// Reads on after the first `done` bytes. A read that stops short at the size of
// a regular file has found its end, which spares one more.
absl::StatusOr<size_t> InputFile::Read(std::span<char> room, uint64_t done) {
  TOCO_ASSIGN_OR_RETURN(const size_t count, file_.Read(room));
  at_end_ =
      count == 0 || (count < room.size() && done + count == mappable_size_);
  return count;
}

absl::Status InputFile::ReadHead() {
  head_.resize(kFileHeadBytes);
  size_t filled = 0;
  while (filled < kFileHeadBytes && !at_end_) {
    TOCO_ASSIGN_OR_RETURN(const size_t count,
                          Read(std::span(head_).subspan(filled), filled));
    filled += count;
  }
  head_.resize(filled);
  return absl::OkStatus();
}

absl::Status InputFile::Stream(
    const std::function<absl::Status(std::string_view)>& consume,
    const ProgressCallback& progress) && {
  if (is_protected_) Protect();
  TOCO_RETURN_IF_ERROR(consume(head_));
  if (at_end_) return absl::OkStatus();
  const auto buffer =
      std::make_unique_for_overwrite<std::array<char, kReadBytes>>();
  for (uint64_t done = head_.size(); !at_end_;) {
    TOCO_ASSIGN_OR_RETURN(const size_t count, Read(*buffer, done));
    if (count == 0) break;
    TOCO_RETURN_IF_ERROR(consume({buffer->data(), count}));
    done += count;
    if (progress) progress(done, mappable_size_.value_or(0));
  }
  return absl::OkStatus();
}

absl::StatusOr<Bytes> InputFile::ReadAll(uint64_t max_bytes,
                                         const ProgressCallback& progress) && {
  const auto check_size = [&](uint64_t size) {
    if (size <= max_bytes) return absl::OkStatus();
    return LimitError("{}: larger than the limit of {} bytes", name(),
                      max_bytes);
  };
  // Copying a small file is quicker, and unmapping would stall other threads.
  constexpr uint64_t kMaxCopiedBytes = 64 << 10;
  if (mappable_size_ > kMaxCopiedBytes) {
    TOCO_RETURN_IF_ERROR(check_size(*mappable_size_));
    if (is_protected_) Protect();
    absl::StatusOr<Bytes> mapped = MapFile(file_, *mappable_size_);
    // A file system that cannot map says ENODEV. Reading still works there.
    if (!absl::IsNotFound(mapped.status())) return mapped;
  }
  Spool spool;
  const auto append = [&](std::string_view chunk) {
    TOCO_RETURN_IF_ERROR(check_size(spool.size() + chunk.size()));
    return WithContext(name(), spool.Append(chunk));
  };
  TOCO_RETURN_IF_ERROR(std::move(*this).Stream(append, progress));
  return std::move(spool).Finish();
}

absl::StatusOr<Bytes> ReadWholeFile(const std::string& path,
                                    uint64_t max_bytes) {
  TOCO_ASSIGN_OR_RETURN(InputFile input, InputFile::Open(path));
  return std::move(input).ReadAll(max_bytes);
}

bool IsFolder(const std::string& path) {
  struct stat info = {};
  return path != "-" && stat(path.c_str(), &info) == 0 && S_ISDIR(info.st_mode);
}

}  // namespace toco_log
