// The one way in which the evaluator moves elements. Slices, transposes, tiles,
// paddings and broadcasts differ only in their strides.

#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_STRIDED_COPY_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_STRIDED_COPY_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "libtoco_log/src/training/policy/evaluator/plan_builder.h"

namespace toco_log::evaluator {

// Where the elements of a box lie in a Value. It counts elements, not bytes.
struct Layout {
  Shape strides;
  int64_t start = 0;
};

// The layout of a whole Value of that shape.
Layout DenseLayout(const Shape& shape);

// Copies a box of `shape`. It must lie inside both Values.
absl::Status CopyBox(PlanBuilder& builder, const Shape& shape,
                     const Value& source, const Layout& from,
                     const Value& target, const Layout& to);

// A box of `source` as a Value: a view if the box is contiguous, else a copy.
absl::StatusOr<Value> TakeBox(PlanBuilder& builder, const Shape& shape,
                              const Value& source, const Layout& from);

// The indices from `start` up to `start + size` of one axis.
absl::StatusOr<Value> TakeRange(PlanBuilder& builder, const Value& source,
                                size_t axis, int64_t start, int64_t size);

// `order` must name each axis of `source` once.
absl::StatusOr<Value> Transpose(PlanBuilder& builder, const Value& source,
                                const Shape& order);

// The shape that both broadcast to, by NumPy's rules.
absl::StatusOr<Shape> BroadcastShapes(const Shape& left, const Shape& right);

absl::StatusOr<Value> Broadcast(PlanBuilder& builder, const Value& source,
                                const Shape& shape);

}  // namespace toco_log::evaluator

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_STRIDED_COPY_H_
