#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/archive/slice_container.h"

namespace toco_log {
namespace {

constexpr uint64_t kTarBlockBytes = 512;

struct Extent {
  uint64_t offset = 0;
  uint64_t size = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Container>> OpenTar(const Bytes& file,
                                                   size_t max_members) {
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(),
                                                           archive_read_free);
  const auto damage = [&] {
    const char* cause = archive_error_string(reader.get());
    return DamageError("the tar archive is cut short or damaged: {}",
                       cause == nullptr ? "no cause is given" : cause);
  };
  archive_read_support_format_tar(reader.get());
  // `tar -i` reads on behind an end mark, so a model could be there.
  archive_read_set_format_option(reader.get(), "tar",
                                 "read_concatenated_archives", "1");
  if (archive_read_open_memory(reader.get(), file.view().data(), file.size()) !=
      ARCHIVE_OK)
    return damage();

  auto container = std::make_unique<SliceContainer>(file, max_members);
  std::map<std::string, Extent> extent_by_name;
  uint64_t end = 0;
  size_t released = 0;
  archive_entry* entry = nullptr;
  for (int result = 0; (result = archive_read_next_header(
                            reader.get(), &entry)) != ARCHIVE_EOF;) {
    // The usual warning is for a name that the locale cannot spell. Its bytes
    // are kept.
    if (result != ARCHIVE_OK && result != ARCHIVE_WARN) return damage();
    const char* path = archive_entry_pathname(entry);
    const std::string name = path == nullptr ? "" : path;
    if (archive_entry_sparse_count(entry) > 0)
      return InvalidError(
          "the tar member '{}' is a sparse file; unpack the archive first",
          name);
    Extent extent = {
        static_cast<uint64_t>(archive_filter_bytes(reader.get(), 0)),
        static_cast<uint64_t>(archive_entry_size(entry))};
    end = extent.offset + extent.size;
    released = file.ReleasePages(
        released, std::min<uint64_t>(extent.offset, file.size()));
    if (const char* target = archive_entry_hardlink(entry);
        target != nullptr && extent.size == 0) {
      extent = extent_by_name[target];
    } else if (target == nullptr && archive_entry_filetype(entry) != AE_IFREG) {
      continue;
    }
    extent_by_name[name] = extent;
    TOCO_RETURN_IF_ERROR(container->Add({name, extent.size}, extent.offset));
  }
  // libarchive accepts an archive that was cut between two members.
  if (file.size() < end + kTarBlockBytes)
    return DamageError("the tar archive is cut short: it has no end mark");
  return container;
}

}  // namespace toco_log
