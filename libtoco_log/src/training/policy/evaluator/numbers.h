// The evaluator's arithmetic has three types: float, double and int64_t.
// Narrower integers and bools are widened first, and their results wrap around
// when they are cast back.

#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_NUMBERS_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_NUMBERS_H_

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "absl/status/statusor.h"
#include "libtoco_log/src/training/policy/evaluator/kernel.h"

namespace toco_log::evaluator {

// Whether a Value may have this type. float16 can only be moved, and cast to
// float32.
bool IsValueType(ElementType type);

// Converts as the interpreter does on x86-64. See docs/policies.md.
absl::StatusOr<Value> Cast(PlanBuilder& builder, const Value& value,
                           ElementType type);

// `value` in one of the three types. Refuses uint64, which none of them holds.
absl::StatusOr<Value> Widen(PlanBuilder& builder, const Value& value);

// Integers of any width as int64_t. Refuses other types.
absl::StatusOr<Value> WidenIndices(PlanBuilder& builder, const Value& value);

// Calls `visit` with a zero of the C++ type of a widened Value.
template <typename Visit>
auto WithWideType(const Value& value, const Visit& visit) {
  if (value.type == ElementType::kFloat32) return visit(float{});
  if (value.type == ElementType::kFloat64) return visit(double{});
  return visit(int64_t{});
}

// The type in which sums and products of T are defined for all operands.
template <typename T>
using Wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;

inline constexpr auto kWrappingSum = []<typename T>(T left, T right) {
  return static_cast<T>(static_cast<Wrapping<T>>(left) +
                        static_cast<Wrapping<T>>(right));
};
inline constexpr auto kWrappingDifference = []<typename T>(T left, T right) {
  return static_cast<T>(static_cast<Wrapping<T>>(left) -
                        static_cast<Wrapping<T>>(right));
};
inline constexpr auto kWrappingProduct = []<typename T>(T left, T right) {
  return static_cast<T>(static_cast<Wrapping<T>>(left) *
                        static_cast<Wrapping<T>>(right));
};
// If either is NaN, these give `right`.
inline constexpr auto kLarger = []<typename T>(T left, T right) {
  return left > right ? left : right;
};
inline constexpr auto kSmaller = []<typename T>(T left, T right) {
  return left < right ? left : right;
};

// Applies `function` to each element of `input`, which must have the type T.
template <typename T, typename Function>
absl::StatusOr<Value> MapElements(PlanBuilder& builder, const Value& input,
                                  Function function,
                                  uint64_t work_per_element = 1) {
  using Result = decltype(function(T{}));
  return builder.Compute(
      ElementTypeOf<Result>(), input.shape, {input},
      [function = std::move(function), address = input.address,
       count = input.count()](Frame& frame, void* output) {
        const T* elements = frame.Read<T>(address);
        for (size_t index = 0; index < count; ++index)
          static_cast<Result*>(output)[index] = function(elements[index]);
      },
      work_per_element);
}

// Limits each element to a range. NaN stays NaN.
absl::StatusOr<Value> Clamp(PlanBuilder& builder, const Value& value,
                            double low, double high);

// Applies the operator's option `fused_activation_function`.
absl::StatusOr<Value> FuseActivation(const OpContext& op, const Value& value);

}  // namespace toco_log::evaluator

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_NUMBERS_H_
