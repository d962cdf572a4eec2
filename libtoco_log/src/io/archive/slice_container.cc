#include "libtoco_log/src/io/archive/slice_container.h"

#include <algorithm>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {

absl::Status SliceContainer::Add(Member member, uint64_t offset) {
  member.name = ToValidUtf8(member.name);
  if (!file_.Slice(offset, member.size))
    return DamageError("the archive is cut short, in its member '{}'",
                       member.name);
  if (members_.size() == max_members_)
    return LimitError("the archive's members are past the limit of {}",
                      max_members_);
  members_.push_back(std::move(member));
  offsets_.push_back(offset);
  return absl::OkStatus();
}

absl::StatusOr<Bytes> SliceContainer::Peek(size_t index, uint64_t size) const {
  return file_.Slice(offsets_[index], std::min(size, members_[index].size))
      .value_or(Bytes());
}

}  // namespace toco_log
