// Unpacks gzip, ZLIB, xz, zstd and bzip2.

#ifndef LIBTOCO_LOG_SRC_IO_ARCHIVE_DECOMPRESS_H_
#define LIBTOCO_LOG_SRC_IO_ARCHIVE_DECOMPRESS_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/io/archive/gzip.h"

namespace toco_log {

// Unpacks `packed` into a Spool until that has `size` bytes, within the limits
// of docs/limits.md. Its magic number decides the method, and ZLIB has none.
// Damage is no error: see Unzipped::is_whole.
absl::StatusOr<Unzipped> Decompress(const Bytes& packed,
                                    uint64_t size = UINT64_MAX);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_ARCHIVE_DECOMPRESS_H_
