#include "libtoco_log/tensor/element_type.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace toco_log {
namespace {

struct TypeRow {
  ElementType type;
  std::string_view name;
  int bits;
  int tflite_code;  // -1 if it has none.
  int tensorflow_code;
};

constexpr auto kTypes = std::to_array<TypeRow>({
    {ElementType::kUnknown, "unknown", 0, -1, 0},
    {ElementType::kBool, "bool", 8, 6, 10},
    {ElementType::kInt2, "int2", 2, 19, 31},
    {ElementType::kInt4, "int4", 4, 17, 29},
    {ElementType::kInt8, "int8", 8, 9, 6},
    {ElementType::kInt16, "int16", 16, 7, 5},
    {ElementType::kInt32, "int32", 32, 2, 3},
    {ElementType::kInt64, "int64", 64, 4, 9},
    {ElementType::kUint4, "uint4", 4, 20, 30},
    {ElementType::kUint8, "uint8", 8, 3, 4},
    {ElementType::kUint16, "uint16", 16, 16, 17},
    {ElementType::kUint32, "uint32", 32, 15, 22},
    {ElementType::kUint64, "uint64", 64, 12, 23},
    {ElementType::kFloat8E4M3Fn, "float8_e4m3fn", 8, 21, 25},
    {ElementType::kFloat8E5M2, "float8_e5m2", 8, 22, 24},
    {ElementType::kBfloat16, "bfloat16", 16, 18, 14},
    {ElementType::kFloat16, "float16", 16, 1, 19},
    {ElementType::kFloat32, "float32", 32, 0, 1},
    {ElementType::kFloat64, "float64", 64, 10, 2},
    {ElementType::kComplex64, "complex64", 64, 8, 8},
    {ElementType::kComplex128, "complex128", 128, 11, 18},
    {ElementType::kString, "string", 0, 5, 7},
    {ElementType::kResource, "resource", 0, 13, 20},
    {ElementType::kVariant, "variant", 0, 14, 21},
    {ElementType::kUint2, "uint2", 2, -1, 32},
    {ElementType::kQint8, "qint8", 8, -1, 11},
    {ElementType::kQint16, "qint16", 16, -1, 15},
    {ElementType::kQint32, "qint32", 32, -1, 13},
    {ElementType::kQuint8, "quint8", 8, -1, 12},
    {ElementType::kQuint16, "quint16", 16, -1, 16},
    {ElementType::kFloat8E4M3Fnuz, "float8_e4m3fnuz", 8, -1, 26},
    {ElementType::kFloat8E4M3B11Fnuz, "float8_e4m3b11fnuz", 8, -1, 27},
    {ElementType::kFloat8E5M2Fnuz, "float8_e5m2fnuz", 8, -1, 28},
});

constexpr bool IsAtItsIndex(const TypeRow& row) {
  return kTypes[static_cast<size_t>(row.type)].type == row.type;
}
static_assert(std::ranges::all_of(kTypes, IsAtItsIndex),
              "rows follow the order of ElementType");

const TypeRow& RowOf(ElementType type) {
  return kTypes.at(static_cast<size_t>(type));
}

template <typename Value>
ElementType TypeWith(Value TypeRow::*column, Value value) {
  const auto* row = std::ranges::find(kTypes, value, column);
  return row == kTypes.end() ? ElementType::kUnknown : row->type;
}

}  // namespace

std::string_view ElementTypeName(ElementType type) { return RowOf(type).name; }

int ElementBits(ElementType type) { return RowOf(type).bits; }

bool IsFloat(ElementType type) {
  return ElementTypeName(type).find("float") != std::string_view::npos;
}

ElementType ElementTypeFromName(std::string_view name) {
  return TypeWith(&TypeRow::name, name);
}

ElementType ElementTypeFromTflite(int code) {
  // A table, since this runs for every tensor.
  static constexpr auto kByCode = [] {
    std::array<ElementType, kTypes.size()> types = {};
    for (const TypeRow& row : kTypes) {
      if (row.tflite_code >= 0) types[row.tflite_code] = row.type;
    }
    return types;
  }();
  return code >= 0 && code < std::ssize(kByCode) ? kByCode[code]
                                                 : ElementType::kUnknown;
}

ElementType ElementTypeFromTensorFlow(int code) {
  constexpr int kReference = 100;  // What TF1 adds for a variable's type.
  return TypeWith(&TypeRow::tensorflow_code,
                  code > kReference ? code - kReference : code);
}

int TensorFlowTypeCode(ElementType type) { return RowOf(type).tensorflow_code; }

}  // namespace toco_log
