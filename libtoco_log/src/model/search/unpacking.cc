#include "libtoco_log/src/model/search/unpacking.h"

#include <algorithm>
#include <string>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/archive/decompress.h"

namespace toco_log {

absl::Status CompressionDamageError() {
  return DamageError("the compressed data are cut short or damaged");
}

UnpackBudget::UnpackBudget(uint64_t file_bytes)
    : left_by_ratio_(std::max(kBytesAtAnyRatio, kMaxUnpackRatio * file_bytes)) {
}

absl::Status UnpackBudget::Spend(uint64_t bytes, bool is_zipped_tflite) {
  if (bytes > total_left_) {
    total_left_ = 0;
    return LimitError("it would unzip past the limit of {} GiB",
                      kMaxUnpackedBytes >> 30U);
  }
  total_left_ -= bytes;
  if (is_zipped_tflite && bytes <= tflite_allowance_) {
    tflite_allowance_ -= bytes;
    return absl::OkStatus();
  }
  const bool fits = bytes <= left_by_ratio_;
  left_by_ratio_ -= std::min(bytes, left_by_ratio_);
  return fits ? absl::OkStatus() : UnpackRatioError();
}

absl::StatusOr<Bytes> UnpackBudget::Unpack(const Bytes& packed) {
  absl::StatusOr<Unzipped> unzipped =
      Decompress(packed, std::min(total_left_, left_by_ratio_) + 1);
  if (absl::IsResourceExhausted(unzipped.status())) left_by_ratio_ = 0;
  TOCO_RETURN_IF_ERROR(unzipped.status());
  TOCO_RETURN_IF_ERROR(
      Spend(unzipped->content.size(), /*is_zipped_tflite=*/false));
  if (!unzipped->is_whole) return CompressionDamageError();
  return std::move(unzipped->content);
}

absl::StatusOr<Bytes> MemberIndex::Open(size_t index, bool is_tflite) const {
  const Container::Member& member = container_->members()[index];
  if (member.is_compressed)
    TOCO_RETURN_IF_ERROR(budget_->Spend(member.size, is_tflite));
  return container_->Open(index);
}

absl::StatusOr<Bytes> MemberIndex::OpenSibling(size_t index,
                                               std::string_view name) {
  const std::vector<Container::Member>& members = container_->members();
  // Of two members with one name, unpacking leaves the later.
  if (index_by_name_.empty()) {
    for (size_t other = 0; other < members.size(); ++other)
      index_by_name_[members[other].name] = other;
  }
  const std::string& own = members[index].name;
  const auto found =
      index_by_name_.find(own.substr(0, own.rfind('/') + 1).append(name));
  if (found == index_by_name_.end())
    return absl::NotFoundError("no such member");
  return Open(found->second, /*is_tflite=*/false);
}

}  // namespace toco_log
