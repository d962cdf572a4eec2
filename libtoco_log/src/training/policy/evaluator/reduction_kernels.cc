// Ops that reduce or scan along axes.

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/training/policy/evaluator/kernel.h"
#include "libtoco_log/src/training/policy/evaluator/numbers.h"
#include "libtoco_log/src/training/policy/evaluator/strided_copy.h"

namespace toco_log::evaluator {
namespace {

// The first input, widened and transposed so that each reduction reads a row.
struct Rows {
  Value elements;
  size_t count = 0;
  size_t width = 0;
  Shape result_shape;
};

absl::StatusOr<Rows> ToRows(const OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(const Shape given, op.Integers(1));
  std::array<bool, kMaxRank> is_reduced = {};
  for (const int64_t entry : given) {
    if (input.rank() == 0) break;  // The interpreter ignores a scalar's axes.
    TOCO_ASSIGN_OR_RETURN(const size_t axis, ResolveAxis(entry, input.rank()));
    is_reduced[axis] = true;
  }
  Rows rows;
  Shape order;
  Shape reduced;
  for (int64_t axis = 0; axis < std::ssize(input.shape); ++axis) {
    (is_reduced[axis] ? reduced : order).push_back(axis);
    if (!is_reduced[axis] || op.Option("keep_dims") != 0)
      rows.result_shape.push_back(is_reduced[axis] ? 1 : input.shape[axis]);
  }
  const size_t kept_axes = order.size();
  order.insert(order.end(), reduced.begin(), reduced.end());
  TOCO_ASSIGN_OR_RETURN(const Value wide, Widen(op.builder, input));
  TOCO_ASSIGN_OR_RETURN(rows.elements, Transpose(op.builder, wide, order));
  rows.count = rows.elements.CountIn(0, kept_axes);
  rows.width = rows.elements.CountIn(kept_axes, input.rank());
  return rows;
}

// Yields `Function` of each row, in the output's type.
template <const auto& Function>
absl::Status YieldReduced(OpContext& op, const Rows& rows) {
  TOCO_ASSIGN_OR_RETURN(
      const Value result, WithWideType(rows.elements, [&]<typename T>(T) {
        using Result = decltype(Function(std::span<const T>()));
        return op.builder.Compute(
            ElementTypeOf<Result>(), rows.result_shape, {rows.elements},
            [address = rows.elements.address, count = rows.count,
             width = rows.width](Frame& frame, void* output) {
              for (size_t row = 0; row < count; ++row) {
                static_cast<Result*>(output)[row] = Function(
                    std::span(frame.Read<T>(address) + (row * width), width));
              }
            },
            rows.width);
      }));
  return op.Yield(Cast(op.builder, result, op.OutputType()));
}

template <const auto& Function, bool NeedsElements = false>
absl::Status PlanReduction(OpContext& op) {
  TOCO_ASSIGN_OR_RETURN(const Rows rows, ToRows(op));
  if (NeedsElements && rows.width == 0)
    return InvalidError("it reduces an axis of size 0");
  return YieldReduced<Function>(op, rows);
}

constexpr auto kRowSum = []<typename T>(std::span<const T> row) {
  return std::accumulate(row.begin(), row.end(), T{0}, kWrappingSum);
};
constexpr auto kRowProduct = []<typename T>(std::span<const T> row) {
  return std::accumulate(row.begin(), row.end(), T{1}, kWrappingProduct);
};
constexpr auto kRowMean = []<typename T>(std::span<const T> row) {
  return kRowSum(row) / static_cast<T>(row.size());
};
constexpr auto kRowMax = []<typename T>(std::span<const T> row) {
  return std::accumulate(row.begin(), row.end(), row.front(), kLarger);
};
constexpr auto kRowMin = []<typename T>(std::span<const T> row) {
  return std::accumulate(row.begin(), row.end(), row.front(), kSmaller);
};
constexpr auto kRowAll = []<typename T>(std::span<const T> row) {
  return static_cast<T>(std::ranges::count(row, 0) == 0);
};
constexpr auto kRowAny = []<typename T>(std::span<const T> row) {
  return static_cast<T>(std::ranges::count(row, 0) < std::ssize(row));
};
// Of equal elements, these two take the first.
constexpr auto kRowArgMax = [](auto row) -> int64_t {
  return std::ranges::max_element(row) - row.begin();
};
constexpr auto kRowArgMin = [](auto row) -> int64_t {
  return std::ranges::min_element(row) - row.begin();
};

template <typename T>
StepFunction SumAlong(const Value& input, size_t axis, bool is_exclusive,
                      bool is_reversed) {
  return [=, address = input.address,
          lines =
              input.CountIn(0, axis) * input.CountIn(axis + 1, input.rank()),
          size = input.CountIn(axis, axis + 1),
          stride = input.CountIn(axis + 1, input.rank())](Frame& frame,
                                                          void* output) {
    for (size_t line = 0; line < lines; ++line) {
      const size_t start = (line / stride * size * stride) + (line % stride);
      T sum = 0;
      for (size_t count = 0; count < size; ++count) {
        const size_t index =
            start + ((is_reversed ? size - 1 - count : count) * stride);
        const T next = kWrappingSum(sum, frame.Read<T>(address)[index]);
        static_cast<T*>(output)[index] = is_exclusive ? sum : next;
        sum = next;
      }
    }
  };
}

absl::Status PlanCumsum(OpContext& op) {
  TOCO_ASSIGN_OR_RETURN(const Value wide, Widen(op.builder, op.inputs[0]));
  TOCO_ASSIGN_OR_RETURN(const int64_t given, op.Integer(1));
  TOCO_ASSIGN_OR_RETURN(const size_t axis, ResolveAxis(given, wide.rank()));
  const StepFunction scan = WithWideType(wide, [&]<typename T>(T) {
    return SumAlong<T>(wide, axis, op.Option("exclusive") != 0,
                       op.Option("reverse") != 0);
  });
  TOCO_ASSIGN_OR_RETURN(
      const Value sums,
      op.builder.Compute(wide.type, wide.shape, {wide}, scan));
  return op.Yield(Cast(op.builder, sums, op.inputs[0].type));
}

constexpr auto kReductionKernels = std::to_array<Kernel>({
    {"ARG_MAX", 2, 2, PlanReduction<kRowArgMax, /*NeedsElements=*/true>},
    {"ARG_MIN", 2, 2, PlanReduction<kRowArgMin, /*NeedsElements=*/true>},
    {"CUMSUM", 2, 2, PlanCumsum},
    {"MEAN", 2, 2, PlanReduction<kRowMean, /*NeedsElements=*/true>},
    {"REDUCE_ALL", 2, 2, PlanReduction<kRowAll>},
    {"REDUCE_ANY", 2, 2, PlanReduction<kRowAny>},
    {"REDUCE_MAX", 2, 2, PlanReduction<kRowMax, /*NeedsElements=*/true>},
    {"REDUCE_MIN", 2, 2, PlanReduction<kRowMin, /*NeedsElements=*/true>},
    {"REDUCE_PROD", 2, 2, PlanReduction<kRowProduct>},
    {"SUM", 2, 2, PlanReduction<kRowSum>},
});

}  // namespace

std::span<const Kernel> ReductionKernels() { return kReductionKernels; }

}  // namespace toco_log::evaluator
