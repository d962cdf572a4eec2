#ifndef LIBTOCO_LOG_IO_ZIP_ARCHIVE_H_
#define LIBTOCO_LOG_IO_ZIP_ARCHIVE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/io/bytes.h"
#include "libtoco_log/io/zip_directory.h"

namespace toco_log {

// Reads the members of a zip or Zip64 archive, which may follow other data.
class ZipArchive {
 public:
  static absl::StatusOr<ZipArchive> Open(Bytes bytes);

  // The entries in directory order. More than `max_entries` is an error.
  absl::StatusOr<std::vector<ZipEntry>> List(size_t max_entries) const {
    return directory_.List(max_entries);
  }

  // The first `size` bytes of `entry`, or all of a shorter one.
  absl::StatusOr<std::string> ReadHead(const ZipEntry& entry,
                                       size_t size) const;

  // The content of `entry`: a slice of the archive if it is stored, else
  // unpacked into a Spool. See also CheckCrc32.
  absl::StatusOr<Bytes> Read(const ZipEntry& entry) const {
    return ReadFirst(entry, entry.size);
  }

 private:
  ZipArchive(Bytes bytes, const ZipDirectory& directory)
      : bytes_(std::move(bytes)), directory_(directory) {}

  absl::StatusOr<Bytes> ReadFirst(const ZipEntry& entry, uint64_t size) const;

  Bytes bytes_;
  ZipDirectory directory_;
};

// Checks `content` against the checksum of `entry`, which reads all of it.
absl::Status CheckCrc32(const ZipEntry& entry, const Bytes& content);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_ZIP_ARCHIVE_H_
