#include "libtoco_log/src/capture/input/log_input.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string_view>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/archive/decompress.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/io/mapped_file.h"
#include "libtoco_log/src/io/spool.h"

namespace toco_log {

LogInput::LogInput(const FileDescriptor& file) : file_(file) {
  struct stat info = {};
  is_regular_file_ = fstat(file.number(), &info) == 0 && S_ISREG(info.st_mode);
  if (!is_regular_file_) return;
  size_ = info.st_size;
  head_ = ReadHead();
}

absl::StatusOr<std::string_view> LogInput::Read(std::span<char> buffer) {
  if (unpacked_) return ReadUnpacked(buffer);
  TOCO_ASSIGN_OR_RETURN(const size_t count, file_.Read(buffer));
  if (is_regular_file_) TOCO_RETURN_IF_ERROR(EnsureNotTruncated());
  std::string_view bytes(buffer.data(), count);
  if (std::exchange(has_read_, true)) return bytes;
  using enum FileKind;
  FileKind kind = IdentifyFile(bytes);
  if (kind == kCompressed) {
    TOCO_RETURN_IF_ERROR(Unpack(bytes, buffer));
    TOCO_ASSIGN_OR_RETURN(bytes, ReadUnpacked(buffer));
    kind = IdentifyFile(bytes);
  }
  // Only kinds with a magic number are refused: a log may hold any bytes.
  for (const FileKind refused :
       {kCompressed, kZip, kTar, kOtherArchive, kTflite}) {
    if (kind == refused)
      return InvalidError("{}: {}, not a log", file_.name(),
                          DescribeFileKind(kind));
  }
  return bytes;
}

// `start` is what has been read so far.
absl::Status LogInput::Unpack(std::string_view start, std::span<char> buffer) {
  Spool packed;
  for (std::string_view bytes = start; !bytes.empty();) {
    TOCO_RETURN_IF_ERROR(packed.Append(bytes));
    TOCO_ASSIGN_OR_RETURN(const size_t count, file_.Read(buffer));
    bytes = {buffer.data(), count};
  }
  TOCO_ASSIGN_OR_RETURN(const Bytes whole, std::move(packed).Finish());
  TOCO_ASSIGN_OR_RETURN(unpacked_,
                        WithContext(file_.name(), Decompress(whole)));
  return absl::OkStatus();
}

absl::StatusOr<std::string_view> LogInput::ReadUnpacked(
    std::span<char> buffer) {
  const Bytes& content = unpacked_->content;
  const size_t count =
      content.view().copy(buffer.data(), buffer.size(), offset_);
  offset_ += count;
  released_ = content.ReleasePages(released_, offset_);
  if (count == 0 && !unpacked_->is_whole)
    return DamageError("{}: the compressed data are cut short or damaged",
                       file_.name());
  return std::string_view(buffer.data(), count);
}

absl::Status LogInput::EnsureNotTruncated() {
  struct stat info = {};
  if (fstat(file_.number(), &info) != 0)
    return SystemError(file_.name(), errno);
  const off_t old_size = std::exchange(size_, info.st_size);
  const std::string old_head = std::exchange(head_, ReadHead());
  if (size_ >= old_size && head_.starts_with(old_head)) return absl::OkStatus();
  return InvalidError("{}: {}", file_.name(), kShrankCause);
}

std::string LogInput::ReadHead() const {
  // A file in /proc has size 0, so its changing text is not compared.
  std::string head(std::min<off_t>(size_, 256), '\0');
  head.resize(
      std::max<ssize_t>(pread(file_.number(), head.data(), head.size(), 0), 0));
  return head;
}

}  // namespace toco_log
