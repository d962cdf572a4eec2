#include "libtoco_log/src/capture/sinks/file_sink.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/status/statusor.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/unix_time.h"
#include "libtoco_log/src/capture/sinks/append_lock.h"

namespace toco_log {
namespace {

// Removes the last `size` bytes that were written through `file`, unless
// another writer's follow them.
void RemoveOwnTail(const FileDescriptor& file, size_t size) {
  const off_t own_end = lseek(file.number(), 0, SEEK_CUR);
  struct stat info = {};
  if (fstat(file.number(), &info) == 0 && info.st_size == own_end)
    std::ignore = ftruncate(file.number(), own_end - static_cast<off_t>(size));
}

}  // namespace

FileSink::FileSink(const SinkConfig& config, const RecordFormatter& formatter,
                   std::function<int64_t()> clock)
    : Sink(formatter),
      path_(config.path),
      rotation_(config.rotation),
      clock_(std::move(clock)),
      old_logs_(config.path, config.rotation) {}

void FileSink::Add(const LogRecord& record) {
  Sink::Add(record);
  ends_.push_back(pending().size());
}

absl::Status FileSink::Flush() {
  size_t done = 0;
  absl::Status status = file_ ? absl::OkStatus() : Open();
  while (status.ok() && done < pending().size()) status = WriteRecords(done);
  pending().erase(0, done);
  ends_.clear();
  if (!status.ok()) file_.reset();
  status.Update(std::exchange(rollover_status_, absl::OkStatus()));
  return status;
}

absl::Status FileSink::Close() {
  absl::Status status = old_logs_.Await();
  if (file_) status.Update(file_->Close());
  return status;
}

absl::Status FileSink::Open() {
  // With O_NONBLOCK, a FIFO without a reader fails instead of blocking.
  TOCO_ASSIGN_OR_RETURN(
      file_, FileDescriptor::Open(
                 path_, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK, path_));
  const AppendLock lock(*file_, may_wait_for_lock_);
  struct stat info = {};
  if (fstat(file_->number(), &info) != 0 || !S_ISREG(info.st_mode) ||
      info.st_size == 0)
    return absl::OkStatus();
  period_ = PeriodOf(info.st_mtime * kMicrosPerSecond);
  // A writer that was killed may have left half a line.
  const absl::StatusOr<FileDescriptor> reader =
      FileDescriptor::Open(path_, O_RDONLY, path_);
  char last = '\n';
  if (reader.ok())
    std::ignore = pread(reader->number(), &last, 1, info.st_size - 1);
  return last == '\n' ? absl::OkStatus() : file_->Write("\n");
}

// Writes the records from `done` on that belong in this file, or else rolls
// over.
absl::Status FileSink::WriteRecords(size_t& done) {
  struct stat info = {};
  if (fstat(file_->number(), &info) != 0) return SystemError(path_, errno);
  const auto size = static_cast<uint64_t>(info.st_size);
  const std::string period = PeriodOf(clock_());
  size_t end = pending().size();
  if (S_ISREG(info.st_mode) && rotation_.kind != Rotation::Kind::kNever &&
      rollover_status_.ok()) {
    if (rotation_.kind == Rotation::Kind::kBySize) {
      const auto next = std::ranges::upper_bound(ends_, done);
      const auto too_far = std::upper_bound(
          next, ends_.end(),
          done + rotation_.max_bytes - std::min(size, rotation_.max_bytes));
      if (too_far == next && size > 0) return RollOver();
      // A record that is larger than a file gets one to itself.
      end = too_far == next ? *next : *(too_far - 1);
    } else if (size > 0 && period != period_) {
      return RollOver();
    }
  }
  if (rollover_status_.ok()) period_ = period;
  if (S_ISREG(info.st_mode)) return AppendRecords(done, end);
  TOCO_RETURN_IF_ERROR(
      file_->Write(std::string_view(pending()).substr(done, end - done)));
  done = end;
  return absl::OkStatus();
}

// Appends pending() from `done` to `end`, and moves `done` past the records
// that arrived whole.
absl::Status FileSink::AppendRecords(size_t& done, size_t end) {
  const AppendLock lock(*file_, may_wait_for_lock_);
  size_t last_start = done;
  size_t written = done;
  int error = 0;
  while (written < end && error == 0) {
    const ssize_t count =
        write(file_->number(), &pending()[written], end - written);
    if (count >= 0) {
      last_start = std::exchange(written, written + count);
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  const auto next = std::ranges::upper_bound(ends_, written);
  if (next != ends_.begin()) done = *(next - 1);
  // Between two writes, a program that takes no lock may have appended too.
  if (done < written && done >= last_start)
    RemoveOwnTail(*file_, written - done);
  return error == 0 ? absl::OkStatus() : SystemError(path_, error);
}

absl::Status FileSink::RollOver() {
  struct stat ours = {};
  struct stat named = {};
  // If this fails, a file that is too long is better than lost records.
  if (lstat(path_.c_str(), &named) == 0 && S_ISLNK(named.st_mode)) {
    rollover_status_ =
        InvalidError("{}: a symbolic link cannot be rolled over", path_);
  } else if (fstat(file_->number(), &ours) == 0 &&
             ours.st_ino == named.st_ino) {
    rollover_status_ = old_logs_.RollOver(period_);
  } else {
    // A different process has rotated it already.
    old_logs_.ExpireListing();
  }
  return Open();
}

std::string FileSink::PeriodOf(int64_t micros) {
  if (rotation_.kind != Rotation::Kind::kDaily &&
      rotation_.kind != Rotation::Kind::kHourly)
    return "";
  std::string time;
  zone_.AppendRfc3339(micros, time);
  return time.substr(
      0, time.find(rotation_.kind == Rotation::Kind::kDaily ? 'T' : ':'));
}

}  // namespace toco_log
