#include "libtoco_log/src/training/policy/evaluator/numbers.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>

#include "libtoco_log/base/status.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log::evaluator {
namespace {

// Rounds towards zero. NaN and numbers out of range, for which C++ defines no
// result, give the lowest integer, as x86-64's instructions do.
template <typename Integer, typename Float>
Integer TruncateFloat(Float number) {
  constexpr Integer kLowest = std::numeric_limits<Integer>::lowest();
  constexpr auto kBound = -static_cast<Float>(kLowest);
  return number >= -kBound && number < kBound ? static_cast<Integer>(number)
                                              : kLowest;
}

// The interpreter saturates these three casts, and no others.
template <typename To, typename From>
constexpr bool kSaturates = std::is_same_v<From, float> &&
                            (std::is_same_v<To, uint8_t> ||
                             std::is_same_v<To, int16_t> ||
                             std::is_same_v<To, int32_t>);

template <typename Integer>
Integer SaturateFloat(double number) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(number))
    return std::is_same_v<Integer, int32_t> ? Limits::max() : 0;
  return static_cast<Integer>(
      std::clamp<double>(number, Limits::lowest(), Limits::max()));
}

template <typename To, typename From>
To CastNumber(From number) {
  if constexpr (std::is_same_v<To, bool>) {
    return number != 0;
  } else if constexpr (std::is_integral_v<From> || !std::is_integral_v<To>) {
    return static_cast<To>(number);
  } else if constexpr (kSaturates<To, From>) {
    return SaturateFloat<To>(number);
  } else if constexpr (std::is_same_v<To, uint64_t>) {
    return number >= 0 && number < 0x1p64 ? static_cast<To>(number)
                                          : TruncateFloat<int64_t>(number);
  } else if constexpr (std::numeric_limits<To>::digits < 32) {
    return static_cast<To>(TruncateFloat<int32_t>(number));
  } else {
    return static_cast<To>(TruncateFloat<int64_t>(number));
  }
}

template <typename To, typename From>
void CastArray(const std::byte* input, void* output, size_t count) {
  for (size_t index = 0; index < count; ++index) {
    // A bool from a file may be any byte.
    if constexpr (std::is_same_v<From, bool>) {
      static_cast<To*>(output)[index] =
          static_cast<To>(input[index] != std::byte{0});
    } else {
      static_cast<To*>(output)[index] =
          CastNumber<To>(reinterpret_cast<const From*>(input)[index]);
    }
  }
}

using CastFunction = void (*)(const std::byte*, void*, size_t);

// Calls `visit` with a zero of the C++ type of `type`. Null if there is none.
template <typename Visit>
CastFunction WithCastType(ElementType type, const Visit& visit) {
  if (type == ElementType::kBool) return visit(bool{});
  CastFunction function = nullptr;
  const auto try_each = [&](auto... zeros) {
    ((function =
          ElementTypeOf<decltype(zeros)>() == type ? visit(zeros) : function),
     ...);
  };
  try_each(float{}, double{}, int8_t{}, int16_t{}, int32_t{}, int64_t{},
           uint8_t{}, uint16_t{}, uint32_t{}, uint64_t{});
  return function;
}

CastFunction FindCast(ElementType from, ElementType to) {
  if (from == ElementType::kFloat16 && to == ElementType::kFloat32) {
    return [](const std::byte* input, void* output, size_t count) {
      const std::string_view halves(reinterpret_cast<const char*>(input),
                                    2 * count);
      for (size_t index = 0; index < count; ++index) {
        static_cast<float*>(output)[index] =
            static_cast<float>(RealAt(ElementType::kFloat16, halves, index));
      }
    };
  }
  return WithCastType(from, [to]<typename From>(From) {
    return WithCastType(to, []<typename To>(To) -> CastFunction {
      return CastArray<To, From>;
    });
  });
}

}  // namespace

bool IsValueType(ElementType type) {
  return FindCast(type, ElementType::kFloat32) != nullptr;
}

absl::StatusOr<Value> Cast(PlanBuilder& builder, const Value& value,
                           ElementType type) {
  if (value.type == type) return value;
  const CastFunction cast = FindCast(value.type, type);
  if (cast == nullptr) return TypeRefusal(ElementType::kFloat16);
  return builder.Compute(type, value.shape, {value},
                         [cast, address = value.address, count = value.count()](
                             Frame& frame, void* output) {
                           cast(frame.Read(address), output, count);
                         });
}

absl::StatusOr<Value> Widen(PlanBuilder& builder, const Value& value) {
  using enum ElementType;
  if (value.type == kFloat32 || value.type == kFloat64) return value;
  return WidenIndices(builder, value);
}

absl::StatusOr<Value> WidenIndices(PlanBuilder& builder, const Value& value) {
  if (IsFloat(value.type) || value.type == ElementType::kUint64)
    return TypeRefusal(value.type);
  return Cast(builder, value, ElementType::kInt64);
}

absl::StatusOr<Value> Clamp(PlanBuilder& builder, const Value& value,
                            double low, double high) {
  TOCO_ASSIGN_OR_RETURN(const Value wide, Widen(builder, value));
  TOCO_ASSIGN_OR_RETURN(
      const Value clamped, WithWideType(wide, [&]<typename T>(T) {
        const T top = std::isinf(high) && std::is_integral_v<T>
                          ? std::numeric_limits<T>::max()
                          : static_cast<T>(high);
        return MapElements<T>(builder, wide,
                              [bottom = static_cast<T>(low), top](T number) {
                                return std::min(std::max(number, bottom), top);
                              });
      }));
  return Cast(builder, clamped, value.type);
}

absl::StatusOr<Value> FuseActivation(const OpContext& op, const Value& value) {
  constexpr std::string_view kOption = "fused_activation_function";
  const auto& name = op.Option<std::string>(kOption);
  if (name == "RELU") return Clamp(op.builder, value, 0, HUGE_VAL);
  if (name == "RELU6") return Clamp(op.builder, value, 0, 6);
  if (name == "RELU_N1_TO_1") return Clamp(op.builder, value, -1, 1);
  TOCO_RETURN_IF_ERROR(op.RequireOption(kOption, "NONE"));
  return value;
}

}  // namespace toco_log::evaluator
