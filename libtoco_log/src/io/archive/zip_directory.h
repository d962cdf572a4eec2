// The directory at the end of a zip or Zip64 archive. Debian 12's minizip
// misreads every Zip64 size and offset, and libzip does not tell where a stored
// member starts, so it is read here.

#ifndef LIBTOCO_LOG_SRC_IO_ARCHIVE_ZIP_DIRECTORY_H_
#define LIBTOCO_LOG_SRC_IO_ARCHIVE_ZIP_DIRECTORY_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace toco_log {

struct ZipEntry {
  std::string name;   // Made valid UTF-8.
  uint64_t size = 0;  // Unpacked, as the directory claims.
  uint32_t crc32 = 0;
  bool is_encrypted = false;
  int method = 0;  // 0 if it is stored without compression.
  uint64_t packed_size = 0;
  // The offset of its local header in the whole file.
  uint64_t offset = 0;
};

struct ZipDirectory {
  // Finds it in `file`, where the archive may follow other data.
  static absl::StatusOr<ZipDirectory> Find(std::string_view file);

  // The entries in order. More than `max_entries` is an error.
  absl::StatusOr<std::vector<ZipEntry>> List(size_t max_entries) const;

  // Where the packed data of `entry` starts, unless its local header is
  // damaged.
  std::optional<uint64_t> DataOffset(const ZipEntry& entry) const;

  std::string_view file;
  std::string_view records;
  uint64_t count = 0;
  // The position in `file` that the archive's offsets are relative to.
  uint64_t origin = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_ARCHIVE_ZIP_DIRECTORY_H_
