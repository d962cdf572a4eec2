// Ops that read or change a shape, or that build a tensor from one.

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/training/policy/evaluator/kernel.h"
#include "libtoco_log/src/training/policy/evaluator/numbers.h"
#include "libtoco_log/src/training/policy/evaluator/strided_copy.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log::evaluator {
namespace {

// Yields `numbers` as a constant of `shape`, in the output's type.
absl::Status YieldIntegers(OpContext& op, const Shape& numbers, Shape shape) {
  TOCO_ASSIGN_OR_RETURN(
      const Value wide,
      op.builder.AddConstant(ElementType::kInt64, std::move(shape),
                             BytesOf<int64_t>(numbers)));
  return op.Yield(Cast(op.builder, wide, op.OutputType()));
}

absl::Status PlanShape(OpContext& op) {
  const Shape& shape = op.inputs[0].shape;
  return YieldIntegers(op, shape, {std::ssize(shape)});
}

absl::Status PlanRank(OpContext& op) {
  return YieldIntegers(op, {std::ssize(op.inputs[0].shape)}, {});
}

absl::Status PlanBroadcastArgs(OpContext& op) {
  TOCO_ASSIGN_OR_RETURN(const Shape left, op.Integers(0));
  TOCO_ASSIGN_OR_RETURN(const Shape right, op.Integers(1));
  TOCO_ASSIGN_OR_RETURN(const Shape shape, BroadcastShapes(left, right));
  return YieldIntegers(op, shape, {std::ssize(shape)});
}

absl::StatusOr<Shape> RequestedShape(const OpContext& op) {
  if (op.inputs.size() == 2 && op.inputs[1].rank() == 1) return op.Integers(1);
  const auto& option = op.Option<std::vector<int64_t>>("new_shape");
  // Old converters wrote a scalar's shape as [0].
  const bool is_scalar = option == std::vector<int64_t>{0};
  Shape shape(option.begin(), option.end());
  if (is_scalar) shape.pop_back();
  return shape;
}

absl::Status PlanReshape(OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(Shape shape, RequestedShape(op));
  auto* const inferred = std::ranges::find(shape, -1);
  if (inferred != shape.end()) *inferred = 1;
  TOCO_RETURN_IF_ERROR(CheckShape(shape));
  if (const uint64_t rest = *ElementCount(shape);
      inferred != shape.end() && rest > 0)
    *inferred = static_cast<int64_t>(input.count() / rest);
  if (ElementCount(shape) != input.count()) return MismatchError(op);
  return op.Yield(input.Reshaped(shape));
}

absl::Status PlanSqueeze(OpContext& op) {
  constexpr int64_t kDropped = -1;
  const Value& input = op.inputs[0];
  const auto& axes = op.Option<std::vector<int64_t>>("squeeze_dims");
  Shape shape = input.shape;
  for (const int64_t given : axes) {
    TOCO_ASSIGN_OR_RETURN(const size_t axis, ResolveAxis(given, input.rank()));
    if (input.shape[axis] != 1) return MismatchError(op);
    shape[axis] = kDropped;
  }
  shape.erase(std::ranges::remove(shape, axes.empty() ? 1 : kDropped).begin(),
              shape.end());
  return op.Yield(input.Reshaped(shape));
}

absl::Status PlanExpandDims(OpContext& op) {
  Value result = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(const int64_t given, op.Integer(1));
  TOCO_ASSIGN_OR_RETURN(const size_t axis,
                        ResolveAxis(given, result.rank() + 1));
  result.shape.insert(result.shape.begin() + axis, 1);
  return op.Yield(result);
}

absl::Status PlanTranspose(OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(const Shape given, op.Integers(1));
  Shape order;
  for (const int64_t entry : given) {
    TOCO_ASSIGN_OR_RETURN(const size_t axis, ResolveAxis(entry, input.rank()));
    if (std::ranges::count(order, axis) > 0) return MismatchError(op);
    order.push_back(static_cast<int64_t>(axis));
  }
  if (order.size() != input.rank()) return MismatchError(op);
  return op.Yield(Transpose(op.builder, input, order));
}

absl::Status PlanReverse(OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(const Shape axes, op.Integers(1));
  Layout layout = DenseLayout(input.shape);
  for (const int64_t given : axes) {
    TOCO_ASSIGN_OR_RETURN(const size_t axis, ResolveAxis(given, input.rank()));
    if (layout.strides[axis] < 0) return MismatchError(op);
    layout.start += (input.shape[axis] - 1) * layout.strides[axis];
    layout.strides[axis] *= -1;
  }
  return op.Yield(TakeBox(op.builder, input.shape, input, layout));
}

absl::Status PlanTile(OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(const Shape repeats, op.Integers(1));
  if (repeats.size() != input.rank()) return MismatchError(op);
  // Each axis gets one of size 1 in front, which is broadcast to the repeats.
  Shape spread;
  Shape repeated;
  Shape merged;
  for (size_t axis = 0; axis < input.rank(); ++axis) {
    spread.insert(spread.end(), {1, input.shape[axis]});
    repeated.insert(repeated.end(), {repeats[axis], input.shape[axis]});
    merged.push_back(repeats[axis] * input.shape[axis]);
  }
  TOCO_ASSIGN_OR_RETURN(
      const Value tiles,
      Broadcast(op.builder, input.Reshaped(spread), repeated));
  return op.Yield(tiles.Reshaped(merged));
}

absl::Status PlanBroadcastTo(OpContext& op) {
  TOCO_ASSIGN_OR_RETURN(const Shape shape, op.Integers(1));
  return op.Yield(Broadcast(op.builder, op.inputs[0], shape));
}

absl::Status PlanFill(OpContext& op) {
  TOCO_ASSIGN_OR_RETURN(const Shape shape, op.Integers(0));
  if (op.inputs[1].rank() != 0) return MismatchError(op);
  return op.Yield(Broadcast(op.builder, op.inputs[1], shape));
}

absl::Status PlanZerosLike(OpContext& op) {
  return op.Yield(op.builder.Allocate(op.inputs[0].type, op.inputs[0].shape,
                                      /*is_constant=*/true));
}

template <typename T>
absl::StatusOr<Value> MakeRange(PlanBuilder& builder, T start, T limit,
                                T delta) {
  if (!(delta > 0 ? start <= limit : delta < 0 && start >= limit))
    return InvalidError("no range goes from {} to {} by {}", start, limit,
                        delta);
  const Wrapping<T> span =
      kWrappingDifference(std::max(start, limit), std::min(start, limit));
  const Wrapping<T> stride =
      delta > 0 ? delta : kWrappingDifference(T{0}, delta);
  Wrapping<T> length = 0;
  if constexpr (std::is_integral_v<T>) {
    length = span == 0 ? 0 : ((span - 1) / stride) + 1;
  } else {
    length = std::ceil(span / stride);
  }
  // A length that is too large, or NaN, is left for Compute to refuse.
  const auto count =
      length < Wrapping<T>{1 << 30} ? static_cast<int64_t>(length) : INT32_MAX;
  return builder.Compute(
      ElementTypeOf<T>(), {count}, {}, [=](Frame& /*frame*/, void* output) {
        T next = start;
        for (T& element : std::span(static_cast<T*>(output), count)) {
          element = next;
          next = kWrappingSum(next, delta);
        }
      });
}

absl::Status PlanRange(OpContext& op) {
  const ElementType type = op.inputs[0].type;
  std::vector<Value> bounds;
  for (const Value& input : op.inputs) {
    if (input.type != type || input.count() != 1) return MismatchError(op);
    if (!input.is_constant())
      return InvalidError("its length depends on the model's inputs");
    TOCO_ASSIGN_OR_RETURN(bounds.emplace_back(), Widen(op.builder, input));
  }
  TOCO_ASSIGN_OR_RETURN(
      const Value range, WithWideType(bounds[0], [&]<typename T>(T) {
        return MakeRange(op.builder, *op.builder.ReadConstant<T>(bounds[0]),
                         *op.builder.ReadConstant<T>(bounds[1]),
                         *op.builder.ReadConstant<T>(bounds[2]));
      }));
  return op.Yield(Cast(op.builder, range, type));
}

constexpr auto kShapeKernels = std::to_array<Kernel>({
    {"BROADCAST_ARGS", 2, 2, PlanBroadcastArgs},
    {"BROADCAST_TO", 2, 2, PlanBroadcastTo},
    {"EXPAND_DIMS", 2, 2, PlanExpandDims},
    {"FILL", 2, 2, PlanFill},
    {"RANGE", 3, 3, PlanRange},
    {"RANK", 1, 1, PlanRank},
    {"RESHAPE", 1, 2, PlanReshape},
    {"REVERSE_V2", 2, 2, PlanReverse},
    {"SHAPE", 1, 1, PlanShape},
    {"SQUEEZE", 1, 1, PlanSqueeze},
    {"TILE", 2, 2, PlanTile},
    {"TRANSPOSE", 2, 2, PlanTranspose},
    {"ZEROS_LIKE", 1, 1, PlanZerosLike},
});

}  // namespace

std::span<const Kernel> ShapeKernels() { return kShapeKernels; }

}  // namespace toco_log::evaluator
