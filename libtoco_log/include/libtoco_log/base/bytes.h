#ifndef LIBTOCO_LOG_BASE_BYTES_H_
#define LIBTOCO_LOG_BASE_BYTES_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace toco_log {

// Immutable bytes, in memory or mapped from a file. Copies and slices are
// cheap, and each keeps the storage alive.
class Bytes {
 public:
  Bytes() = default;
  explicit Bytes(std::string content);

  // Takes over a mapping of a file, which lasts as long as `mapping` does.
  static Bytes OfMapping(std::shared_ptr<const void> mapping, size_t size);

  // Valid while this object or a copy of it lives.
  std::string_view view() const { return view_; }
  size_t size() const { return view_.size(); }

  // The given range, or nothing if any of it lies outside.
  std::optional<Bytes> Slice(uint64_t offset, uint64_t size) const;

  // Visits all bytes in order. Mapped pages are released as it goes, so a file
  // of any size keeps only a few megabytes resident.
  void ForEachChunk(const std::function<void(std::string_view)>& visit) const;

  // Releases the mapped pages from offset `start` up to `end`, a few megabytes
  // at a time; they stay readable. Returns the `start` for the next call.
  size_t ReleasePages(size_t start, size_t end) const;

 private:
  std::shared_ptr<const void> storage_;
  std::string_view view_;
  bool mapped_ = false;
};

// The given range of `data`, or nothing if any of it lies outside.
std::optional<std::string_view> CheckedSlice(std::string_view data,
                                             uint64_t offset, uint64_t size);

// The number that is stored at `offset`, or nothing if any of it lies outside.
template <typename Number>
std::optional<Number> ReadLittleEndian(std::string_view data, uint64_t offset) {
  const auto bytes = CheckedSlice(data, offset, sizeof(Number));
  if (!bytes) return std::nullopt;
  Number number = 0;
  std::memcpy(&number, bytes->data(), bytes->size());
  return number;
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_BASE_BYTES_H_
