#ifndef LIBTOCO_LOG_SRC_CAPTURE_INPUT_LOG_INPUT_H_
#define LIBTOCO_LOG_SRC_CAPTURE_INPUT_LOG_INPUT_H_

#include <sys/types.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/src/io/archive/gzip.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// A file or a pipe that holds a log, which may be compressed.
class LogInput {
 public:
  // `file` must outlive this object.
  explicit LogInput(const FileDescriptor& file);

  // Whether its lines come as they are written.
  bool is_live() const { return !is_regular_file_ && !unpacked_; }
  // The size of a regular file, or else 0.
  off_t size() const { return size_; }

  // The next bytes, in `buffer`, or none at the end. Fails for an archive or a
  // model, and for a file that was truncated meanwhile, as logrotate's
  // copytruncate does.
  absl::StatusOr<std::string_view> Read(std::span<char> buffer);

 private:
  absl::Status Unpack(std::string_view start, std::span<char> buffer);
  absl::StatusOr<std::string_view> ReadUnpacked(std::span<char> buffer);
  absl::Status EnsureNotTruncated();
  std::string ReadHead() const;

  const FileDescriptor& file_;
  bool is_regular_file_ = false;
  bool has_read_ = false;
  off_t size_ = 0;
  // The first bytes, which differ once the file has been written anew.
  std::string head_;
  // All of a compressed log, and how much of it has been read and released.
  std::optional<Unzipped> unpacked_;
  size_t offset_ = 0;
  size_t released_ = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_INPUT_LOG_INPUT_H_
