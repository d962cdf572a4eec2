#include "libtoco_log/src/io/archive/gzip.h"

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/spool.h"

namespace toco_log {
namespace {

constexpr int kGzipWindow = MAX_WBITS + 16;
constexpr int kGzipOrZlibWindow = MAX_WBITS + 32;
constexpr uInt kPieceBytes = 256 << 10;

using StreamCloser = std::unique_ptr<z_stream, int (*)(z_stream*)>;

// Runs `step` once over the start of `input`, and returns what it wrote.
std::string_view RunZlibStep(z_stream& stream, std::string_view& input,
                             std::string& buffer, const auto& step) {
  const std::string_view piece = input.substr(0, kPieceBytes);
  if (buffer.empty()) buffer.resize(kPieceBytes);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(piece.data()));
  stream.avail_in = static_cast<uInt>(piece.size());
  stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
  stream.avail_out = static_cast<uInt>(buffer.size());
  step(piece.size() == input.size());
  input.remove_prefix(piece.size() - stream.avail_in);
  return std::string_view(buffer).substr(0, buffer.size() - stream.avail_out);
}

// Unpacks up to `size` bytes of gzip members, or of a bare deflate stream.
absl::StatusOr<Unzipped> InflateToSpool(const Bytes& packed, uint64_t size,
                                        bool is_gzip) {
  z_stream stream = {};
  if (inflateInit2(&stream, is_gzip ? kGzipOrZlibWindow : -MAX_WBITS) != Z_OK)
    return LimitError("out of memory");
  const StreamCloser closer(&stream, inflateEnd);
  Spool spool;
  std::string buffer;
  std::string_view rest = packed.view();
  int result = Z_OK;
  const auto step = [&](bool /*is_last*/) {
    result = inflate(&stream, Z_NO_FLUSH);
  };
  for (size_t released = 0; result == Z_OK && spool.size() != size;) {
    buffer.resize(std::min<uint64_t>(kPieceBytes, size - spool.size()));
    TOCO_RETURN_IF_ERROR(spool.Append(RunZlibStep(stream, rest, buffer, step)));
    const size_t consumed = packed.size() - rest.size();
    released = packed.ReleasePages(released, consumed);
    if (!is_gzip) continue;
    TOCO_RETURN_IF_ERROR(CheckUnpackedSize(spool.size(), consumed));
    // Zeros may pad the last member to a whole block.
    if (result == Z_STREAM_END && !HasOnly(rest, {"\0", 1}))
      result = inflateReset(&stream);
  }
  TOCO_ASSIGN_OR_RETURN(Bytes content, std::move(spool).Finish());
  return Unzipped{.content = std::move(content),
                  .is_whole = result == Z_STREAM_END,
                  .is_cut = result == Z_BUF_ERROR,
                  .consumed = packed.size() - rest.size()};
}

}  // namespace

absl::Status UnpackRatioError() {
  return LimitError(
      "it unzips past the limit of {} times its size; if that is right, unzip "
      "it first",
      kMaxUnpackRatio);
}

absl::Status CheckUnpackedSize(uint64_t unpacked, uint64_t consumed) {
  constexpr uint64_t kMaxBytes = uint64_t{256} << 30;
  if (unpacked > kMaxBytes)
    return LimitError("it unzips past the limit of 256 GiB");
  if (unpacked <= kBytesAtAnyRatio || unpacked / kMaxUnpackRatio <= consumed)
    return absl::OkStatus();
  return UnpackRatioError();
}

absl::StatusOr<Unzipped> Gunzip(const Bytes& packed) {
  return GunzipStart(packed, UINT64_MAX);
}

absl::StatusOr<Unzipped> GunzipStart(const Bytes& packed, uint64_t size) {
  return InflateToSpool(packed, size, /*is_gzip=*/true);
}

absl::StatusOr<Bytes> Inflate(const Bytes& packed, uint64_t size) {
  TOCO_ASSIGN_OR_RETURN(Unzipped unzipped,
                        InflateToSpool(packed, size, /*is_gzip=*/false));
  return std::move(unzipped.content);
}

absl::StatusOr<Deflater> Deflater::Create(Header header) {
  Deflater deflater;
  deflater.stream_ = {new z_stream(), [](z_stream* stream) {
                        deflateEnd(stream);
                        delete stream;
                      }};
  if (deflateInit2(deflater.stream_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                   header == Header::kGzip ? kGzipWindow : MAX_WBITS,
                   MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
    return LimitError("out of memory");
  }
  return deflater;
}

std::string Deflater::Compress(std::string_view data, bool is_last) {
  std::string packed;
  for (int result = Z_OK; is_last ? result != Z_STREAM_END : !data.empty();) {
    packed += RunZlibStep(*stream_, data, buffer_, [&](bool ends_data) {
      result =
          deflate(stream_.get(), is_last && ends_data ? Z_FINISH : Z_NO_FLUSH);
    });
  }
  return packed;
}

absl::StatusOr<std::string> Gzip(std::string_view data) {
  TOCO_ASSIGN_OR_RETURN(Deflater deflater,
                        Deflater::Create(Deflater::Header::kGzip));
  return deflater.Compress(data, /*is_last=*/true);
}

}  // namespace toco_log
