// The evaluator's arithmetic has three types: float, double and int64_t.
// Narrower integers and bools are widened first, and their results wrap around
// when they are cast back.

#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_NUMBERS_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_NUMBERS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "absl/status/statusor.h"
#include "libtoco_log/src/base/vector_dispatch.h"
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

// Fills the whole blocks at the start of `results`, and returns their size. A
// compiler turns a block into vector code, as it cannot overlap what `at`
// reads.
size_t FillBlocks(float* results, size_t count, auto at) {
  constexpr size_t kBlock = 8;
  size_t index = 0;
  for (; index + kBlock <= count; index += kBlock) {
    std::array<float, kBlock> block = {};
    for (size_t lane = 0; lane < kBlock; ++lane) block[lane] = at(index + lane);
    std::memcpy(results + index, block.data(), sizeof(block));
  }
  return index;
}

TOCO_WITH_AVX2 size_t FillBlocksWithAvx2(float* results, size_t count,
                                         auto at) {
  return FillBlocks(results, count, at);
}

// Sets each of `count` results to `at(index)`.
template <typename Result>
void FillElements(Result* results, size_t count, auto at) {
  size_t index = 0;
  if constexpr (std::is_same_v<Result, float>) {
    index = widest_vectors >= VectorLevel::kAvx2
                ? FillBlocksWithAvx2(results, count, at)
                : FillBlocks(results, count, at);
  }
  for (; index < count; ++index) results[index] = at(index);
}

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
        FillElements(static_cast<Result*>(output), count,
                     [&](size_t index) { return function(elements[index]); });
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
