#include "libtoco_log/tensor/elements.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace toco_log {
namespace {

double PackedAt(int bits, bool is_signed, std::string_view bytes,
                size_t index) {
  const size_t position = index * bits;
  const int value =
      (ElementAt<uint8_t>(bytes, position / 8) >> (position % 8)) &
      ((1 << bits) - 1);
  return is_signed && value >> (bits - 1) != 0 ? value - (1 << bits) : value;
}

// Decodes an IEEE 754 float of `bits` bits, ignoring infinities and NaN.
double SmallFloat(int bits, int fraction_bits, int pattern) {
  const int sign = 1 << (bits - 1);
  const int bias = (sign >> (fraction_bits + 1)) - 1;
  const int exponent = std::max((pattern & ~sign) >> fraction_bits, 1);
  const double size =
      std::ldexp((pattern & ~sign) - ((exponent - 1) << fraction_bits),
                 exponent - bias - fraction_bits);
  return (pattern & sign) != 0 ? -size : size;
}

double Float16(int pattern) {
  constexpr int kInfinity = 0x7c00;
  const double value = SmallFloat(16, 10, pattern);
  if ((pattern & kInfinity) != kInfinity) return value;
  return (pattern & 0x7fff) == kInfinity ? value * HUGE_VAL : NAN;
}

// A float of 8 bits with no infinity, and with NaN in place of negative zero.
double FnuzFloat(int fraction_bits, int bias, int pattern) {
  const int ieee_bias = (1 << (6 - fraction_bits)) - 1;
  if (pattern == 0x80) return NAN;
  return std::ldexp(SmallFloat(8, fraction_bits, pattern), ieee_bias - bias);
}

}  // namespace

bool IsReal(ElementType type) {
  using enum ElementType;
  return ElementBits(type) > 0 && type != kComplex64 && type != kComplex128;
}

double RealAt(ElementType type, std::string_view bytes, size_t index) {
  using enum ElementType;
  switch (type) {
    case kBool:
      return bytes[index] != 0 ? 1 : 0;
    case kInt2:
    case kInt4:
      return PackedAt(ElementBits(type), /*is_signed=*/true, bytes, index);
    case kUint2:
    case kUint4:
      return PackedAt(ElementBits(type), /*is_signed=*/false, bytes, index);
    case kInt8:
    case kQint8:
      return ElementAt<int8_t>(bytes, index);
    case kUint8:
    case kQuint8:
      return ElementAt<uint8_t>(bytes, index);
    case kInt16:
    case kQint16:
      return ElementAt<int16_t>(bytes, index);
    case kUint16:
    case kQuint16:
      return ElementAt<uint16_t>(bytes, index);
    case kInt32:
    case kQint32:
      return ElementAt<int32_t>(bytes, index);
    case kUint32:
      return ElementAt<uint32_t>(bytes, index);
    case kInt64:
      return static_cast<double>(ElementAt<int64_t>(bytes, index));
    case kUint64:
      return static_cast<double>(ElementAt<uint64_t>(bytes, index));
    case kFloat8E4M3Fn: {
      const int pattern = ElementAt<uint8_t>(bytes, index);
      return (pattern & 0x7f) == 0x7f ? NAN : SmallFloat(8, 3, pattern);
    }
    case kFloat8E5M2:
      return Float16(ElementAt<uint8_t>(bytes, index) << 8);
    case kFloat8E4M3Fnuz:
      return FnuzFloat(3, 8, ElementAt<uint8_t>(bytes, index));
    case kFloat8E4M3B11Fnuz:
      return FnuzFloat(3, 11, ElementAt<uint8_t>(bytes, index));
    case kFloat8E5M2Fnuz:
      return FnuzFloat(2, 16, ElementAt<uint8_t>(bytes, index));
    case kFloat16:
      return Float16(ElementAt<uint16_t>(bytes, index));
    case kBfloat16:
      return std::bit_cast<float>(uint32_t{ElementAt<uint16_t>(bytes, index)}
                                  << 16U);
    case kFloat32:
      return ElementAt<float>(bytes, index);
    case kFloat64:
      return ElementAt<double>(bytes, index);
    default:
      return NAN;
  }
}

std::vector<double> RealsOf(ElementType type, std::string_view bytes,
                            size_t count) {
  std::vector<double> values(count);
  for (size_t index = 0; index < count; ++index)
    values[index] = RealAt(type, bytes, index);
  return values;
}

}  // namespace toco_log
