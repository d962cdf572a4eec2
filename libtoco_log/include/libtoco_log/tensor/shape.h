#ifndef LIBTOCO_LOG_TENSOR_SHAPE_H_
#define LIBTOCO_LOG_TENSOR_SHAPE_H_

#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"

namespace toco_log {

// The size of each dimension: none for a scalar, and -1 where it is dynamic.
using Shape = absl::InlinedVector<int64_t, 4>;

// The product of the sizes; nothing if one is dynamic or the product overflows.
std::optional<uint64_t> ElementCount(const Shape& shape);

// Whether `shape` has a size of -1. False for an unknown rank.
bool HasDynamicSize(const std::optional<Shape>& shape);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TENSOR_SHAPE_H_
