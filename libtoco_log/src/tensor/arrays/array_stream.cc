#include "libtoco_log/src/tensor/arrays/array_stream.h"

#include <algorithm>
#include <utility>

#include "libtoco_log/base/status.h"

namespace toco_log {
namespace {

// 1,024 of the widest elements.
constexpr size_t kPieceUnitBytes = size_t{8} << 10;
// Large enough to be worth several threads.
constexpr size_t kPieceBytes = size_t{4} << 20;

// Moves the front of `source` to `target`, until that has `size` bytes.
bool FillUp(std::string& target, size_t size, std::string_view& source) {
  const size_t count =
      std::min(source.size(), size - std::min(size, target.size()));
  target += source.substr(0, count);
  source.remove_prefix(count);
  return target.size() >= size;
}

}  // namespace

ArrayStream::ArrayStream(ElementType type, const ArrayVisitor& visitor)
    : visitor_(visitor), arrays_(1) {
  arrays_[0].info.type = type;
  arrays_[0].info.type_name = ElementTypeName(type);
}

absl::Status ArrayStream::Feed(std::string_view chunk) {
  if (format_) TOCO_RETURN_IF_ERROR(FeedHeader(chunk));
  for (; current_ < arrays_.size(); ++current_) {
    const StoredArray& array = arrays_[current_];
    if (!is_wanted_) {
      TOCO_ASSIGN_OR_RETURN(is_wanted_, visitor_.begin(array.info));
    }
    const std::string_view bytes =
        chunk.substr(0, array.byte_size.value_or(UINT64_MAX) - bytes_read_);
    chunk.remove_prefix(bytes.size());
    bytes_read_ += bytes.size();
    if (*is_wanted_) TOCO_RETURN_IF_ERROR(FeedArray(bytes));
    if (bytes_read_ != array.byte_size) return absl::OkStatus();
    TOCO_RETURN_IF_ERROR(SendPending());
    is_wanted_.reset();
    bytes_read_ = 0;
  }
  if (chunk.empty()) return absl::OkStatus();
  return DamageError("more bytes follow the data that its header describes");
}

absl::Status ArrayStream::Finish() {
  TOCO_RETURN_IF_ERROR(Feed(""));
  if (format_) return DamageError("its header is cut short");
  if (current_ == arrays_.size()) return absl::OkStatus();
  const StoredArray& array = arrays_[current_];
  if (array.byte_size) {
    return DamageError("it is cut short: {} has {} of its {} bytes",
                       array.info.name.empty() ? "the array" : array.info.name,
                       bytes_read_, *array.byte_size);
  }
  if (*is_wanted_ && bytes_read_ * 8 % ElementBits(array.info.type) != 0) {
    return InvalidError("its {} bytes are not a whole number of {} values",
                        bytes_read_, array.info.type_name);
  }
  return SendPending();
}

absl::Status ArrayStream::FeedHeader(std::string_view& chunk) {
  if (!FillUp(pending_, format_->prefix_bytes, chunk)) return absl::OkStatus();
  TOCO_ASSIGN_OR_RETURN(const uint64_t size, format_->header_bytes(pending_));
  if (!FillUp(pending_, size, chunk)) return absl::OkStatus();
  TOCO_ASSIGN_OR_RETURN(arrays_, format_->parse(std::exchange(pending_, {})));
  format_.reset();
  return absl::OkStatus();
}

absl::Status ArrayStream::FeedArray(std::string_view bytes) {
  // Most of a large chunk is passed on without a copy.
  if (bytes.size() >= kPieceBytes / 4 &&
      !arrays_[current_].info.is_big_endian) {
    const size_t units =
        (pending_.size() + kPieceUnitBytes - 1) / kPieceUnitBytes;
    FillUp(pending_, units * kPieceUnitBytes, bytes);
    TOCO_RETURN_IF_ERROR(SendPending());
    const size_t whole = bytes.size() / kPieceUnitBytes * kPieceUnitBytes;
    TOCO_RETURN_IF_ERROR(visitor_.elements(bytes.substr(0, whole)));
    bytes.remove_prefix(whole);
  }
  while (FillUp(pending_, kPieceBytes, bytes))
    TOCO_RETURN_IF_ERROR(SendPending());
  return absl::OkStatus();
}

absl::Status ArrayStream::SendPending() {
  if (pending_.empty()) return absl::OkStatus();
  if (const ArrayInfo& info = arrays_[current_].info; info.is_big_endian) {
    const int width = ElementBits(info.type) / 8;
    for (auto element = pending_.begin(); element != pending_.end();
         element += width)
      std::reverse(element, element + width);
  }
  absl::Status status = visitor_.elements(pending_);
  pending_.clear();
  return status;
}

}  // namespace toco_log
