#ifndef LIBTOCO_LOG_SRC_IO_ARCHIVE_COMPRESSION_H_
#define LIBTOCO_LOG_SRC_IO_ARCHIVE_COMPRESSION_H_

#include <cstdint>
#include <string_view>

namespace toco_log {

enum class Compression : uint8_t { kNone, kGzip, kZlib, kXz, kZstd, kBzip2 };

// The compression whose magic number `head` starts with. ZLIB has none; see
// DetectRecordCompression.
Compression DetectCompression(std::string_view head);

// "none", "gzip", "zlib", "xz", "zstd" or "bzip2".
std::string_view CompressionName(Compression compression);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_ARCHIVE_COMPRESSION_H_
