// Ops that map each element of one tensor.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/training/policy/evaluator/kernel.h"
#include "libtoco_log/src/training/policy/evaluator/numbers.h"

namespace toco_log::evaluator {
namespace {

template <typename Function>
absl::Status MapFloats(OpContext& op, Function function) {
  TOCO_RETURN_IF_ERROR(op.RequireType(ElementType::kFloat32));
  return op.Yield(MapElements<float>(op.builder, op.inputs[0], function));
}

template <float (*Function)(float)>
absl::Status PlanFloatMap(OpContext& op) {
  return MapFloats(op, [](float x) { return Function(x); });
}

// Compiles a function of integers as well as floats.
template <const auto& Function>
absl::Status PlanNumberMap(OpContext& op) {
  TOCO_ASSIGN_OR_RETURN(const Value wide, Widen(op.builder, op.inputs[0]));
  TOCO_ASSIGN_OR_RETURN(const Value result,
                        WithWideType(wide, [&]<typename T>(T) {
                          return MapElements<T>(op.builder, wide, Function);
                        }));
  return op.Yield(Cast(op.builder, result, op.inputs[0].type));
}

constexpr auto kNegation = []<typename T>(T x) {
  return static_cast<T>(-static_cast<Wrapping<T>>(x));
};
constexpr auto kMagnitude = []<typename T>(T x) {
  return std::signbit(x) ? kNegation(x) : x;
};
constexpr auto kSquare = [](auto x) { return kWrappingProduct(x, x); };
constexpr auto kSign = []<typename T>(T x) {
  return static_cast<T>(x > 0) - static_cast<T>(x < 0);
};

float InverseRoot(float x) { return 1 / std::sqrt(x); }
float Logistic(float x) { return 1 / (1 + std::exp(-x)); }
float Elu(float x) { return x < 0 ? std::expm1(x) : x; }
float HardSwish(float x) { return x * std::clamp(x + 3, 0.F, 6.F) / 6; }

float Gelu(float x) {
  return x / 2 * std::erfc(-x / std::numbers::sqrt2_v<float>);
}

float ApproximateGelu(float x) {
  constexpr float kRootOfTwoOverPi =
      std::numbers::sqrt2_v<float> * std::numbers::inv_sqrtpi_v<float>;
  return x / 2 *
         (1 + std::tanh(kRootOfTwoOverPi * (x + (0.044715F * x * x * x))));
}

absl::Status PlanGelu(OpContext& op) {
  return op.Option("approximate") != 0 ? PlanFloatMap<ApproximateGelu>(op)
                                       : PlanFloatMap<Gelu>(op);
}

absl::Status PlanLeakyRelu(OpContext& op) {
  const auto alpha = static_cast<float>(op.Option<double>("alpha"));
  return MapFloats(op, [alpha](float x) { return x > 0 ? x : x * alpha; });
}

absl::Status PlanRelu(OpContext& op) {
  return op.Yield(Clamp(op.builder, op.inputs[0], 0, HUGE_VAL));
}

template <int Low, int High>
absl::Status PlanBoundedRelu(OpContext& op) {
  return op.Yield(Clamp(op.builder, op.inputs[0], Low, High));
}

// Unlike the other ReLUs, the interpreter's RELU6 turns NaN into 0.
float Relu6(float x) { return kSmaller(kLarger(x, 0.F), 6.F); }

absl::Status PlanLogicalNot(OpContext& op) {
  TOCO_RETURN_IF_ERROR(op.RequireType(ElementType::kBool));
  TOCO_ASSIGN_OR_RETURN(
      Value result,
      MapElements<uint8_t>(op.builder, op.inputs[0], [](uint8_t byte) {
        return static_cast<uint8_t>(byte == 0);
      }));
  result.type = ElementType::kBool;
  return op.Yield(result);
}

absl::Status PlanCast(OpContext& op) {
  return op.Yield(Cast(op.builder, op.inputs[0], op.OutputType()));
}

absl::Status PlanDequantize(OpContext& op) {
  TOCO_RETURN_IF_ERROR(op.RequireType(ElementType::kFloat16));
  return op.Yield(Cast(op.builder, op.inputs[0], ElementType::kFloat32));
}

// The number of boundaries that are not above `x`. The search has no branch on
// the data, as those would be mispredicted half of the time.
template <typename T>
int32_t FindBucket(const std::vector<float>& boundaries, T x) {
  if (boundaries.empty()) return 0;
  size_t first = 0;
  for (size_t size = boundaries.size(); size > 1; size -= size / 2)
    first += x < boundaries[first + (size / 2)] ? 0 : size / 2;
  return static_cast<int32_t>(first + (x < boundaries[first] ? 0 : 1));
}

template <typename T>
absl::Status Bucketize(OpContext& op, std::vector<float> boundaries) {
  const uint64_t depth = std::bit_width(boundaries.size());
  TOCO_ASSIGN_OR_RETURN(const Value input,
                        Cast(op.builder, op.inputs[0], ElementTypeOf<T>()));
  return op.Yield(MapElements<T>(
      op.builder, input,
      [sorted = std::move(boundaries)](T x) { return FindBucket(sorted, x); },
      depth));
}

absl::Status PlanBucketize(OpContext& op) {
  const auto& stored = op.Option<std::vector<double>>("boundaries");
  if (!std::ranges::is_sorted(stored))
    return InvalidError("its boundaries are not sorted");
  // The interpreter rounds an integer to a float before it compares.
  return op.inputs[0].type == ElementType::kFloat64
             ? Bucketize<double>(op, {stored.begin(), stored.end()})
             : Bucketize<float>(op, {stored.begin(), stored.end()});
}

constexpr auto kUnaryKernels = std::to_array<Kernel>({
    {"ABS", 1, 1, PlanNumberMap<kMagnitude>},
    {"BUCKETIZE", 1, 1, PlanBucketize},
    {"CAST", 1, 1, PlanCast},
    {"CEIL", 1, 1, PlanFloatMap<ceilf>},
    {"COS", 1, 1, PlanFloatMap<cosf>},
    {"DEQUANTIZE", 1, 1, PlanDequantize},
    {"ELU", 1, 1, PlanFloatMap<Elu>},
    {"EXP", 1, 1, PlanFloatMap<expf>},
    {"FLOOR", 1, 1, PlanFloatMap<floorf>},
    {"GELU", 1, 1, PlanGelu},
    {"HARD_SWISH", 1, 1, PlanFloatMap<HardSwish>},
    {"LEAKY_RELU", 1, 1, PlanLeakyRelu},
    {"LOG", 1, 1, PlanFloatMap<logf>},
    {"LOGICAL_NOT", 1, 1, PlanLogicalNot},
    {"LOGISTIC", 1, 1, PlanFloatMap<Logistic>},
    {"NEG", 1, 1, PlanNumberMap<kNegation>},
    {"RELU", 1, 1, PlanRelu},
    {"RELU6", 1, 1, PlanFloatMap<Relu6>},
    {"RELU_0_TO_1", 1, 1, PlanBoundedRelu<0, 1>},
    {"RELU_N1_TO_1", 1, 1, PlanBoundedRelu<-1, 1>},
    {"ROUND", 1, 1, PlanFloatMap<nearbyintf>},
    {"RSQRT", 1, 1, PlanFloatMap<InverseRoot>},
    {"SIGN", 1, 1, PlanNumberMap<kSign>},
    {"SIN", 1, 1, PlanFloatMap<sinf>},
    {"SQRT", 1, 1, PlanFloatMap<sqrtf>},
    {"SQUARE", 1, 1, PlanNumberMap<kSquare>},
    {"TANH", 1, 1, PlanFloatMap<tanhf>},
});

}  // namespace

std::span<const Kernel> UnaryKernels() { return kUnaryKernels; }

}  // namespace toco_log::evaluator
