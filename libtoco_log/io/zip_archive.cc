#include "libtoco_log/io/zip_archive.h"

#include <zlib.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "libtoco_log/io/status.h"

namespace toco_log {
namespace {

absl::Status DamagedEntry(const ZipEntry& entry) {
  return DamageError("the zip member '{}' is cut short or damaged", entry.name);
}

}  // namespace

absl::StatusOr<ZipArchive> ZipArchive::Open(Bytes bytes) {
  TOCO_ASSIGN_OR_RETURN(const ZipDirectory directory,
                        ZipDirectory::Find(bytes.view()));
  return ZipArchive(std::move(bytes), directory);
}

absl::StatusOr<std::string> ZipArchive::ReadHead(const ZipEntry& entry,
                                                 size_t size) const {
  TOCO_ASSIGN_OR_RETURN(const Bytes head,
                        ReadFirst(entry, std::min<uint64_t>(size, entry.size)));
  return std::string(head.view());
}

absl::StatusOr<Bytes> ZipArchive::ReadFirst(const ZipEntry& entry,
                                            uint64_t size) const {
  if (entry.is_encrypted)
    return InvalidError("the zip member '{}' is encrypted; unzip it first",
                        entry.name);
  if (!entry.stored && entry.method != Z_DEFLATED) {
    return InvalidError(
        "the zip member '{}' is packed by method {}, not deflate; unzip it "
        "first",
        entry.name, entry.method);
  }
  const std::optional<Bytes> packed = bytes_.Slice(
      directory_.DataOffset(entry).value_or(UINT64_MAX), entry.packed_size);
  if (!packed || (entry.stored && entry.size != entry.packed_size))
    return DamagedEntry(entry);
  if (entry.stored) return *packed->Slice(0, size);
  TOCO_ASSIGN_OR_RETURN(Bytes content, Inflate(*packed, size));
  if (content.size() != size) return DamagedEntry(entry);
  return content;
}

absl::Status CheckCrc32(const ZipEntry& entry, const Bytes& content) {
  uLong checksum = 0;
  content.ForEachChunk([&](std::string_view chunk) {
    checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(chunk.data()),
                       chunk.size());
  });
  if (checksum == entry.crc32) return absl::OkStatus();
  return DamageError("the zip member '{}' is damaged: its checksum is wrong",
                     entry.name);
}

}  // namespace toco_log
