#include "libtoco_log/src/io/archive/decompress.h"

#include <archive.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/archive/compression.h"
#include "libtoco_log/src/io/spool.h"

namespace toco_log {

absl::StatusOr<Unzipped> Decompress(const Bytes& packed, uint64_t size) {
  if (const Compression method = DetectCompression(packed.view());
      method == Compression::kGzip || method == Compression::kNone)
    return GunzipStart(packed, size);
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(),
                                                           archive_read_free);
  for (const auto support :
       {archive_read_support_filter_xz, archive_read_support_filter_zstd,
        archive_read_support_filter_bzip2, archive_read_support_format_raw,
        archive_read_support_format_empty}) {
    // Where it lacks a library, libarchive warns and would run a program.
    if (support(reader.get()) != ARCHIVE_OK)
      return InvalidError("this build of libarchive lacks xz, zstd or bzip2");
  }
  // The last of libarchive's filters is the input itself.
  if (archive_read_open_memory(reader.get(), packed.view().data(),
                               packed.size()) != ARCHIVE_OK ||
      archive_filter_count(reader.get()) < 2)
    return Unzipped();
  archive_entry* entry = nullptr;
  if (const int result = archive_read_next_header(reader.get(), &entry);
      result != ARCHIVE_OK)
    return Unzipped{.content = {}, .is_whole = result == ARCHIVE_EOF};

  constexpr uint64_t kPieceBytes = 256 << 10;
  std::string piece(std::min(kPieceBytes, size), '\0');
  Spool spool;
  Unzipped unzipped;
  for (size_t released = 0; spool.size() < size;) {
    const la_ssize_t count = archive_read_data(
        reader.get(), piece.data(), std::min(kPieceBytes, size - spool.size()));
    unzipped.is_whole = count == 0;
    if (count <= 0) break;
    TOCO_RETURN_IF_ERROR(
        spool.Append({piece.data(), static_cast<size_t>(count)}));
    unzipped.consumed = archive_filter_bytes(reader.get(), -1);
    released = packed.ReleasePages(released, unzipped.consumed);
    TOCO_RETURN_IF_ERROR(CheckUnpackedSize(spool.size(), packed.size()));
  }
  TOCO_ASSIGN_OR_RETURN(unzipped.content, std::move(spool).Finish());
  return unzipped;
}

}  // namespace toco_log
