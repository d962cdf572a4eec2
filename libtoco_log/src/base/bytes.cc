#include "libtoco_log/base/bytes.h"

#include <sys/mman.h>

#include <utility>

#include "libtoco_log/src/base/lost_pages.h"

namespace toco_log {
namespace {

// A multiple of every page size, and of x86-64's huge page.
constexpr size_t kChunkBytes = size_t{4} << 20;

size_t OffsetInChunk(const char* address) {
  return reinterpret_cast<uintptr_t>(address) % kChunkBytes;
}

}  // namespace

Bytes::Bytes(std::string content) {
  auto owned = std::make_shared<const std::string>(std::move(content));
  view_ = *owned;
  storage_ = std::move(owned);
}

Bytes Bytes::OfMapping(std::shared_ptr<const void> mapping, size_t size) {
  Bytes bytes;
  bytes.view_ = {static_cast<const char*>(mapping.get()), size};
  bytes.storage_ = std::move(mapping);
  bytes.mapped_ = true;
  return bytes;
}

std::optional<Bytes> Bytes::Slice(uint64_t offset, uint64_t size) const {
  const auto range = CheckedSlice(view_, offset, size);
  if (!range) return std::nullopt;
  Bytes slice = *this;
  slice.view_ = *range;
  return slice;
}

void Bytes::ForEachChunk(
    const std::function<void(std::string_view)>& visit) const {
  size_t released = 0;
  for (size_t start = 0; start < size() && !HasLostPages();) {
    const std::string_view chunk =
        view_.substr(start, kChunkBytes - OffsetInChunk(view_.data() + start));
    visit(chunk);
    start += chunk.size();
    released = ReleasePages(released, start);
  }
}

size_t Bytes::ReleasePages(size_t start, size_t end) const {
  if (!mapped_ || end - start < kChunkBytes) return start;
  // Only whole chunks are released; partial ones at either end stay.
  const size_t first =
      start +
      ((kChunkBytes - OffsetInChunk(view_.data() + start)) % kChunkBytes);
  const size_t last = end - OffsetInChunk(view_.data() + end);
  madvise(const_cast<char*>(view_.data()) + first, last - first, MADV_DONTNEED);
  return last;
}

std::optional<std::string_view> CheckedSlice(std::string_view data,
                                             uint64_t offset, uint64_t size) {
  if (offset > data.size() || size > data.size() - offset) return std::nullopt;
  return data.substr(offset, size);
}

}  // namespace toco_log
