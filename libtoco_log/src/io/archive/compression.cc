#include "libtoco_log/src/io/archive/compression.h"

#include <array>
#include <cstddef>

#include "libtoco_log/src/io/archive/gzip.h"

namespace toco_log {

Compression DetectCompression(std::string_view head) {
  using enum Compression;
  if (head.starts_with(kGzipMagic)) return kGzip;
  if (head.starts_with(std::string_view("\xfd\x37zXZ\0", 6))) return kXz;
  // pzstd starts with a frame that readers skip.
  if (head.starts_with("\x28\xb5\x2f\xfd") ||
      head.starts_with("\x50\x2a\x4d\x18"))
    return kZstd;
  // Behind the block size comes a block, or the end of a stream without data.
  const std::string_view mark =
      head.starts_with("BZh") && head.size() > 4 ? head.substr(4, 6) : "";
  return mark == "1AY&SY" || mark == "\x17rE8P\x90" ? kBzip2 : kNone;
}

std::string_view CompressionName(Compression compression) {
  constexpr std::array kNames = {"none", "gzip", "zlib", "xz", "zstd", "bzip2"};
  return kNames.at(static_cast<size_t>(compression));
}

}  // namespace toco_log
