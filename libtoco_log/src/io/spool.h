#ifndef LIBTOCO_LOG_SRC_IO_SPOOL_H_
#define LIBTOCO_LOG_SRC_IO_SPOOL_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// Stores a stream for random access: in memory while it is small, then in a
// nameless file in $TMPDIR.
class Spool {
 public:
  static constexpr size_t kMaxBytesInMemory = size_t{8} << 20;

  absl::Status Append(std::string_view data);
  uint64_t size() const { return size_; }

  // All that was appended, aligned for any type.
  absl::StatusOr<Bytes> Finish() &&;

 private:
  std::string memory_;
  std::optional<FileDescriptor> file_;
  uint64_t size_ = 0;
};

// `bytes`, copied only if its address is not a multiple of 8.
absl::StatusOr<Bytes> Aligned(Bytes bytes);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_SPOOL_H_
