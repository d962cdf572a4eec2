#include "libtoco_log/src/io/archive/zip_container.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/archive/container.h"
#include "libtoco_log/src/io/archive/decompress.h"
#include "libtoco_log/src/io/archive/gzip.h"
#include "libtoco_log/src/io/archive/zip_directory.h"

namespace toco_log {
namespace {

// The numbers that a zip gives to bzip2, zstd and xz.
constexpr std::array kZipStreamMethods = {12, 93, 95};

class ZipContainer : public Container {
 public:
  ZipContainer(Bytes file, const ZipDirectory& directory,
               std::vector<ZipEntry> entries)
      : file_(std::move(file)),
        directory_(directory),
        entries_(std::move(entries)) {
    for (const ZipEntry& entry : entries_)
      members_.push_back({entry.name, entry.size, entry.method != 0});
  }

  const std::vector<Member>& members() const override { return members_; }

  absl::StatusOr<Bytes> Peek(size_t index, uint64_t size) const override {
    const ZipEntry& entry = entries_[index];
    const bool is_stored = !members_[index].is_compressed;
    if (entry.is_encrypted)
      return InvalidError("the zip member '{}' is encrypted; unzip it first",
                          entry.name);
    const bool is_stream =
        std::ranges::count(kZipStreamMethods, entry.method) > 0;
    if (!is_stored && !is_stream && entry.method != Z_DEFLATED) {
      return InvalidError(
          "the zip member '{}' is packed by method {}, which is not read; "
          "unzip it first",
          entry.name, entry.method);
    }
    size = std::min(size, entry.size);
    const std::optional<Bytes> packed = file_.Slice(
        directory_.DataOffset(entry).value_or(UINT64_MAX), entry.packed_size);
    if (packed && is_stored && entry.size == entry.packed_size)
      return *packed->Slice(0, size);
    if (packed && is_stream) {
      TOCO_ASSIGN_OR_RETURN(const Unzipped start, Decompress(*packed, size));
      if (start.content.size() == size) return start.content;
    } else if (packed && !is_stored) {
      TOCO_ASSIGN_OR_RETURN(Bytes content, Inflate(*packed, size));
      if (content.size() == size) return content;
    }
    return DamageError("the zip member '{}' is cut short or damaged",
                       entry.name);
  }

  absl::StatusOr<Bytes> Open(size_t index) const override {
    TOCO_ASSIGN_OR_RETURN(Bytes content, Peek(index, UINT64_MAX));
    uLong checksum = 0;
    content.ForEachChunk([&](std::string_view chunk) {
      checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(chunk.data()),
                         chunk.size());
    });
    if (checksum == entries_[index].crc32) return content;
    return DamageError("the zip member '{}' is damaged: its checksum is wrong",
                       entries_[index].name);
  }

 private:
  Bytes file_;
  ZipDirectory directory_;
  std::vector<ZipEntry> entries_;
  std::vector<Member> members_;
};

}  // namespace

std::unique_ptr<Container> MakeZipContainer(Bytes file,
                                            const ZipDirectory& directory,
                                            std::vector<ZipEntry> entries) {
  return std::make_unique<ZipContainer>(std::move(file), directory,
                                        std::move(entries));
}

absl::StatusOr<std::unique_ptr<Container>> OpenZip(Bytes file,
                                                   size_t max_members) {
  TOCO_ASSIGN_OR_RETURN(const ZipDirectory directory,
                        ZipDirectory::Find(file.view()));
  TOCO_ASSIGN_OR_RETURN(std::vector<ZipEntry> entries,
                        directory.List(max_members));
  return MakeZipContainer(std::move(file), directory, std::move(entries));
}

}  // namespace toco_log
