#ifndef LIBTOCO_LOG_TENSOR_TENSOR_SPEC_H_
#define LIBTOCO_LOG_TENSOR_TENSOR_SPEC_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {

// A tensor of a fixed shape: float32, float64, or integers of 8 to 64 bits.
class TensorSpec {
 public:
  // Fails for another type, a size below 1, or more than 1 GiB in all.
  static absl::StatusOr<TensorSpec> Create(std::string name, ElementType type,
                                           std::vector<int64_t> shape,
                                           int port = 0);

  // {"name": "a", "port": 0, "type": "int64_t", "shape": [1]}, as LLVM has it.
  static absl::StatusOr<TensorSpec> FromJson(std::string_view json);
  std::string ToJson() const;

  const std::string& name() const { return name_; }
  int port() const { return port_; }
  ElementType type() const { return type_; }
  const std::vector<int64_t>& shape() const { return shape_; }
  size_t element_count() const { return element_count_; }
  size_t byte_size() const { return element_count_ * (ElementBits(type_) / 8); }
  bool is_float() const { return IsFloat(type_); }

  // "float", "double" or "int8_t" to "uint64_t".
  std::string type_name() const;
  // "int64_t [1,33]".
  std::string Describe() const;
  TensorSpec Renamed(std::string name) const;

  bool operator==(const TensorSpec&) const = default;

 private:
  TensorSpec() = default;

  std::string name_;
  int port_ = 0;
  ElementType type_ = ElementType::kFloat32;
  std::vector<int64_t> shape_;
  size_t element_count_ = 1;
};

// Calls `visit` with a zero of the C++ type of the elements of `spec`.
template <typename Visit>
auto WithElementType(const TensorSpec& spec, const Visit& visit) {
  switch (spec.type()) {
    case ElementType::kInt8:
      return visit(int8_t{});
    case ElementType::kInt16:
      return visit(int16_t{});
    case ElementType::kInt32:
      return visit(int32_t{});
    case ElementType::kInt64:
      return visit(int64_t{});
    case ElementType::kUint8:
      return visit(uint8_t{});
    case ElementType::kUint16:
      return visit(uint16_t{});
    case ElementType::kUint32:
      return visit(uint32_t{});
    case ElementType::kUint64:
      return visit(uint64_t{});
    case ElementType::kFloat64:
      return visit(double{});
    default:
      return visit(float{});
  }
}

// Holds every double and every 64-bit integer without rounding.
using ExactNumber = long double;  // NOLINT(google-runtime-float): see below.
static_assert(std::numeric_limits<ExactNumber>::digits >= 64);

ExactNumber NumberAt(const TensorSpec& spec, std::string_view bytes,
                     size_t index);

// Appends `number` as an element of `spec`. Fails if an integer type cannot
// hold it exactly, or if it is too large for a float type.
absl::Status AppendNumber(const TensorSpec& spec, ExactNumber number,
                          std::string& bytes);

// The shortest text that reads back as that element. A float always has a point
// or an exponent, or is "NaN", "Infinity" or "-Infinity".
std::string ElementText(const TensorSpec& spec, std::string_view bytes,
                        size_t index);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TENSOR_TENSOR_SPEC_H_
