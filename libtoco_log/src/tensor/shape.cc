#include "libtoco_log/tensor/shape.h"

#include <algorithm>

namespace toco_log {

std::optional<uint64_t> ElementCount(const Shape& shape) {
  uint64_t count = 1;
  for (const int64_t size : shape) {
    if (size < 0 || __builtin_mul_overflow(count, size, &count)) {
      return std::nullopt;
    }
  }
  return count;
}

bool HasDynamicSize(const std::optional<Shape>& shape) {
  return shape &&
         std::ranges::any_of(*shape, [](int64_t size) { return size < 0; });
}

}  // namespace toco_log
