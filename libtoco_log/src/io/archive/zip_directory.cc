#include "libtoco_log/src/io/archive/zip_directory.h"

#include <algorithm>
#include <utility>

#include "absl/status/status.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

constexpr size_t kLocalHeaderBytes = 30;
constexpr uint64_t kSeeZip64 = 0xffffffff;

// The little-endian number of `size` bytes at `offset`. Those past the end are
// 0.
uint64_t NumberIn(std::string_view record, size_t offset, size_t size) {
  uint64_t number = 0;
  if (offset < record.size())
    record.copy(reinterpret_cast<char*>(&number), size, offset);
  return number;
}

// The `size` bytes at `offset`, if they start with `signature`; else none.
std::string_view RecordAt(std::string_view file, uint64_t offset, size_t size,
                          std::string_view signature) {
  const std::string_view record = CheckedSlice(file, offset, size).value_or("");
  return record.starts_with(signature) ? record : "";
}

absl::Status DamagedDirectory() {
  return DamageError(
      "the zip archive is cut short or damaged: its directory cannot be read");
}

// Reads the sizes and the offset that did not fit in 32 bits.
bool ReadZip64Field(std::string_view extra, ZipEntry& entry) {
  while (extra.size() >= 4 && NumberIn(extra, 0, 2) != 1)
    extra.remove_prefix(std::min(extra.size(), 4 + NumberIn(extra, 2, 2)));
  std::string_view numbers =
      CheckedSlice(extra, 4, NumberIn(extra, 2, 2)).value_or("");
  for (uint64_t* number : {&entry.size, &entry.packed_size, &entry.offset}) {
    if (*number != kSeeZip64) continue;
    if (numbers.size() < 8) return false;
    *number = NumberIn(numbers, 0, 8);
    numbers.remove_prefix(8);
  }
  return true;
}

std::optional<ZipEntry> TakeZipEntry(std::string_view& records) {
  constexpr size_t kFixedBytes = 46;
  const std::string_view fixed = RecordAt(records, 0, kFixedBytes, "PK\1\2");
  const size_t name_size = NumberIn(fixed, 28, 2);
  const size_t extra_size = NumberIn(fixed, 30, 2);
  const size_t size =
      kFixedBytes + name_size + extra_size + NumberIn(fixed, 32, 2);
  if (fixed.empty() || size > records.size()) return std::nullopt;
  ZipEntry entry = {.name = ToValidUtf8(records.substr(kFixedBytes, name_size)),
                    .size = NumberIn(fixed, 24, 4),
                    .crc32 = static_cast<uint32_t>(NumberIn(fixed, 16, 4)),
                    .is_encrypted = (NumberIn(fixed, 8, 2) & 1U) != 0,
                    .method = static_cast<int>(NumberIn(fixed, 10, 2)),
                    .packed_size = NumberIn(fixed, 20, 4),
                    .offset = NumberIn(fixed, 42, 4)};
  const auto extra = records.substr(kFixedBytes + name_size, extra_size);
  if (!ReadZip64Field(extra, entry)) return std::nullopt;
  records.remove_prefix(size);
  return entry;
}

// Whether `entries` has the member that `file` starts with. When the end of an
// archive is cut off, the last directory in it may be that of a member.
bool ListsFirstMember(std::string_view file,
                      const std::vector<ZipEntry>& entries) {
  const size_t start = file.find_first_not_of('\0');
  const std::string_view header =
      RecordAt(file, start, kLocalHeaderBytes, "PK\3\4");
  if (header.empty()) return true;
  const std::string name = ToValidUtf8(
      file.substr(start + kLocalHeaderBytes, NumberIn(header, 26, 2)));
  return std::ranges::find(entries, name, &ZipEntry::name) != entries.end();
}

}  // namespace

absl::StatusOr<ZipDirectory> ZipDirectory::Find(std::string_view file) {
  constexpr size_t kEndBytes = 22;
  constexpr size_t kLocatorBytes = 20;
  constexpr size_t kZip64EndBytes = 56;
  // A comment may follow the end record.
  const size_t earliest =
      file.size() - std::min(file.size(), kEndBytes + UINT16_MAX);
  const size_t found = file.substr(earliest).rfind("PK\5\6");
  if (found == std::string_view::npos ||
      earliest + found + kEndBytes > file.size())
    return DamagedDirectory();

  size_t end = earliest + found;
  uint64_t count = NumberIn(file, end + 10, 2);
  uint64_t size = NumberIn(file, end + 12, 4);
  uint64_t offset = NumberIn(file, end + 16, 4);
  if (!RecordAt(file, end - kLocatorBytes, kLocatorBytes, "PK\6\7").empty()) {
    end -= kLocatorBytes + kZip64EndBytes;
    const std::string_view zip64 =
        RecordAt(file, end, kZip64EndBytes, "PK\6\6");
    if (zip64.empty()) return DamagedDirectory();
    count = NumberIn(zip64, 32, 8);
    size = NumberIn(zip64, 40, 8);
    offset = NumberIn(zip64, 48, 8);
  }
  if (size > end || offset > end - size) return DamagedDirectory();
  return ZipDirectory{file, file.substr(end - size, size), count,
                      end - size - offset};
}

absl::StatusOr<std::vector<ZipEntry>> ZipDirectory::List(
    size_t max_entries) const {
  if (count > max_entries)
    return LimitError("the zip archive has {} members, past the limit of {}",
                      count, max_entries);
  std::vector<ZipEntry> entries;
  // Rejects overlapping members, which make a zip bomb.
  uint64_t room = file.size();
  for (std::string_view rest = records;
       entries.size() < count || !rest.empty();) {
    std::optional<ZipEntry> entry = TakeZipEntry(rest);
    if (!entry || entries.size() == count || entry->packed_size > room ||
        entry->offset > file.size())
      return DamagedDirectory();
    room -= entry->packed_size;
    entry->offset += origin;
    entries.push_back(*std::move(entry));
  }
  if (!ListsFirstMember(file, entries)) return DamagedDirectory();
  return entries;
}

std::optional<uint64_t> ZipDirectory::DataOffset(const ZipEntry& entry) const {
  const std::string_view header =
      RecordAt(file, entry.offset, kLocalHeaderBytes, "PK\3\4");
  if (header.empty() ||
      std::cmp_not_equal(NumberIn(header, 8, 2), entry.method))
    return std::nullopt;
  return entry.offset + kLocalHeaderBytes + NumberIn(header, 26, 2) +
         NumberIn(header, 28, 2);
}

}  // namespace toco_log
