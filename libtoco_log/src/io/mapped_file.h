#ifndef LIBTOCO_LOG_SRC_IO_MAPPED_FILE_H_
#define LIBTOCO_LOG_SRC_IO_MAPPED_FILE_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// Maps the first `size` bytes of `file`, which may be closed afterwards.
absl::StatusOr<Bytes> MapFile(const FileDescriptor& file, uint64_t size);

inline constexpr std::string_view kShrankCause =
    "it shrank, or its disk failed, while it was being read";

// Fails if the current GuardMappedReads has read zeros in place of lost pages.
absl::Status CheckMappedReads();

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_MAPPED_FILE_H_
