#ifndef LIBTOCO_LOG_TENSOR_ELEMENT_TYPE_H_
#define LIBTOCO_LOG_TENSOR_ELEMENT_TYPE_H_

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace toco_log {

// The type of a tensor's elements, whatever the file format.
enum class ElementType : uint8_t {
  kUnknown,
  kBool,
  kInt2,
  kInt4,
  kInt8,
  kInt16,
  kInt32,
  kInt64,
  kUint4,
  kUint8,
  kUint16,
  kUint32,
  kUint64,
  kFloat8E4M3Fn,
  kFloat8E5M2,
  kBfloat16,
  kFloat16,
  kFloat32,
  kFloat64,
  kComplex64,
  kComplex128,
  kString,
  kResource,
  kVariant,
  // Only TensorFlow has these.
  kUint2,
  kQint8,
  kQint16,
  kQint32,
  kQuint8,
  kQuint16,
  kFloat8E4M3Fnuz,
  kFloat8E4M3B11Fnuz,
  kFloat8E5M2Fnuz,
};

// A lower-case name, such as "float32" or "unknown".
std::string_view ElementTypeName(ElementType type);

// The size of one element; 0 if it has no fixed size.
int ElementBits(ElementType type);

// Whether `type` is a real floating-point type.
bool IsFloat(ElementType type);

// The type of float, double or an integer.
template <typename T>
constexpr ElementType ElementTypeOf() {
  using enum ElementType;
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8);
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? kFloat32 : kFloat64;
  constexpr int kWidth = std::countr_zero(sizeof(T));
  if (std::is_signed_v<T>)
    return std::array{kInt8, kInt16, kInt32, kInt64}[kWidth];
  return std::array{kUint8, kUint16, kUint32, kUint64}[kWidth];
}

// Each of these gives kUnknown for a type that is too new for us.
ElementType ElementTypeFromName(std::string_view name);
ElementType ElementTypeFromTflite(int code);
ElementType ElementTypeFromTensorFlow(int code);

// The value of TensorFlow's DataType; 0 if it has none.
int TensorFlowTypeCode(ElementType type);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TENSOR_ELEMENT_TYPE_H_
