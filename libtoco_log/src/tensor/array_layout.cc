#include "libtoco_log/src/tensor/array_layout.h"

#include <fmt/format.h>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {

std::string ArrayInfo::DescribeIndex(uint64_t position) const {
  if (!shape || shape->size() < 2) return std::to_string(position);
  std::vector<uint64_t> coordinates(shape->size());
  for (size_t step = 0; step < shape->size(); ++step) {
    const size_t axis = is_column_major ? step : shape->size() - 1 - step;
    coordinates[axis] = position % (*shape)[axis];
    position /= (*shape)[axis];
  }
  uint64_t flat = 0;
  for (size_t axis = 0; axis < shape->size(); ++axis)
    flat = (flat * (*shape)[axis]) + coordinates[axis];
  return fmt::format("{} ([{}])", flat, Join(coordinates, ","));
}

absl::StatusOr<uint64_t> ArrayBytes(const Shape& shape, int element_bits) {
  constexpr uint64_t kMaxElements = uint64_t{1} << 56;
  const std::optional<uint64_t> count = ElementCount(shape);
  if (!count || *count > kMaxElements) {
    return DamageError("the shape [{}] is not possible", Join(shape, ","));
  }
  return ((*count * element_bits) + 7) / 8;
}

}  // namespace toco_log
