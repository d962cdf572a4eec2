#include "libtoco_log/src/tensor/checkpoint/index_table.h"

#include <leveldb/env.h>
#include <leveldb/iterator.h>
#include <leveldb/options.h>
#include <leveldb/table.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>

#include "absl/status/status.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/proto/varint.h"

namespace toco_log {
namespace {

constexpr size_t kFooterBytes = 48;

class TableInMemory : public leveldb::RandomAccessFile {
 public:
  explicit TableInMemory(std::string_view file) : file_(file) {}

  leveldb::Status Read(uint64_t offset, size_t size, leveldb::Slice* result,
                       char* /*scratch*/) const override {
    // LevelDB adds this to a block's size, and a smaller sum has overflowed.
    constexpr size_t kTrailerBytes = 5;
    const auto range = CheckedSlice(file_, offset, size);
    if (!range || size < kTrailerBytes)
      return leveldb::Status::Corruption("a block lies outside the file");
    *result = {range->data(), range->size()};
    return leveldb::Status::OK();
  }

 private:
  std::string_view file_;
};

// The footer has no checksum, and LevelDB allocates whatever size it gives.
bool IsFooterInRange(std::string_view file) {
  std::string_view footer = file.substr(file.size() - kFooterBytes);
  for (int block = 0; block < 2; ++block) {
    uint64_t offset = 0;
    uint64_t size = 0;
    if (!TakeVarint(footer, offset) || !TakeVarint(footer, size) ||
        !CheckedSlice(file, offset, size))
      return false;
  }
  return true;
}

absl::Status FromLevelDb(const leveldb::Status& status) {
  return status.ok() ? absl::OkStatus()
                     : DamageError("it is damaged ({})", status.ToString());
}

absl::StatusOr<IndexTable> ReadEntries(std::string_view file) {
  constexpr size_t kMaxEntryBytes = size_t{256} << 20;
  TableInMemory source(file);
  leveldb::Options options;
  options.paranoid_checks = true;
  leveldb::Table* opened = nullptr;
  TOCO_RETURN_IF_ERROR(FromLevelDb(
      leveldb::Table::Open(options, &source, file.size(), &opened)));
  const std::unique_ptr<leveldb::Table> table(opened);
  leveldb::ReadOptions verifying;
  verifying.verify_checksums = true;
  const std::unique_ptr<leveldb::Iterator> entry(table->NewIterator(verifying));

  IndexTable entries;
  size_t bytes = 0;
  for (entry->SeekToFirst(); entry->Valid(); entry->Next()) {
    bytes += sizeof(IndexTable::value_type) + entry->key().size() +
             entry->value().size();
    if (bytes > kMaxEntryBytes)
      return LimitError("its entries are larger than the limit of {} MiB",
                        kMaxEntryBytes >> 20U);
    if (!entries.emplace(entry->key().ToString(), entry->value().ToString())
             .second)
      return DamageError("it is damaged (a key comes twice)");
  }
  // The iterator steps over a damaged block, and only its status tells.
  TOCO_RETURN_IF_ERROR(FromLevelDb(entry->status()));
  return entries;
}

}  // namespace

bool IsLevelDbTable(std::string_view file) {
  return file.size() >= kFooterBytes &&
         file.ends_with("\x57\xfb\x80\x8b\x24\x75\x47\xdb");
}

absl::StatusOr<IndexTable> ReadIndexTable(std::string_view file) {
  if (!IsLevelDbTable(file))
    return DamageError("it is cut short, or is not a checkpoint's index");
  if (!IsFooterInRange(file))
    return DamageError("it is damaged (its footer points outside the file)");
  try {
    return ReadEntries(file);
  } catch (const std::bad_alloc&) {
    return DamageError("it is damaged (a block is too large for memory)");
  }
}

}  // namespace toco_log
