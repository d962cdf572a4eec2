#ifndef LIBTOCO_LOG_SRC_IO_ARCHIVE_GZIP_H_
#define LIBTOCO_LOG_SRC_IO_ARCHIVE_GZIP_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's.

namespace toco_log {

inline constexpr std::string_view kGzipMagic = "\x1f\x8b\x08";

// Against a decompression bomb: past the first size, data may grow only so many
// times.
inline constexpr uint64_t kBytesAtAnyRatio = uint64_t{128} << 20;
inline constexpr uint64_t kMaxUnpackRatio = 500;
absl::Status UnpackRatioError();

// Fails if `consumed` bytes may not grow to `unpacked` bytes.
absl::Status CheckUnpackedSize(uint64_t unpacked, uint64_t consumed);

struct Unzipped {
  // All that came before any damage.
  Bytes content;
  bool is_whole = false;
  // The input ended inside a stream that was valid so far.
  bool is_cut = false;
  // How many bytes of the input were read.
  uint64_t consumed = 0;
};

// Unpacks each member in turn into a Spool, within the limits of
// docs/limits.md. It takes a stream with zlib's header too.
absl::StatusOr<Unzipped> Gunzip(const Bytes& packed);

// Unpacks as Gunzip does, and stops once it has `size` bytes.
absl::StatusOr<Unzipped> GunzipStart(const Bytes& packed, uint64_t size);

// The first `size` bytes of a bare deflate stream, in a Spool; fewer if it ends
// or is damaged before.
absl::StatusOr<Bytes> Inflate(const Bytes& packed, uint64_t size);

// Compresses a stream of any length, a piece at a time.
class Deflater {
 public:
  enum class Header : uint8_t { kGzip, kZlib };

  static absl::StatusOr<Deflater> Create(Header header);

  // Takes `data`, and returns the compressed bytes that are ready. With
  // `is_last` it returns all the rest, and ends the stream.
  std::string Compress(std::string_view data, bool is_last);

 private:
  Deflater() = default;

  std::unique_ptr<z_stream_s, void (*)(z_stream_s*)> stream_ = {nullptr,
                                                                nullptr};
  std::string buffer_;
};

// Packs `data` as one gzip member. Members may follow each other in a file.
absl::StatusOr<std::string> Gzip(std::string_view data);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_ARCHIVE_GZIP_H_
