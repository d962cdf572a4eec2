#ifndef LIBTOCO_LOG_TENSOR_TENSOR_SPEC_H_
#define LIBTOCO_LOG_TENSOR_TENSOR_SPEC_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {

// A tensor of a fixed shape: float32, float64, or integers of 8 to 64 bits.
// Copies share their data, so each Trajectory of a log can hold the schema.
class TensorSpec {
 public:
  // Fails for another type, a size below 1, or more than 1 GiB in all.
  static absl::StatusOr<TensorSpec> Create(std::string name, ElementType type,
                                           std::vector<int64_t> shape,
                                           int port = 0);

  // {"name": "a", "port": 0, "type": "int64_t", "shape": [1]}, as LLVM has it.
  static absl::StatusOr<TensorSpec> FromJson(std::string_view json);
  std::string ToJson() const;

  // No move operations, so that `data_` is never null.
  TensorSpec(const TensorSpec&) = default;
  TensorSpec& operator=(const TensorSpec&) = default;
  ~TensorSpec() = default;

  const std::string& name() const { return data_->name; }
  int port() const { return data_->port; }
  ElementType type() const { return data_->type; }
  const std::vector<int64_t>& shape() const { return data_->shape; }
  size_t element_count() const { return data_->element_count; }
  size_t byte_size() const { return data_->byte_size; }
  bool is_float() const { return IsFloat(type()); }

  // "float", "double" or "int8_t" to "uint64_t".
  std::string type_name() const;
  // "int64_t [1,33]".
  std::string Describe() const;
  TensorSpec Renamed(std::string name) const;

  bool operator==(const TensorSpec& other) const {
    return data_ == other.data_ || *data_ == *other.data_;
  }

 private:
  struct Data {
    std::string name;
    int port;
    ElementType type;
    std::vector<int64_t> shape;
    size_t element_count;
    size_t byte_size;

    bool operator==(const Data&) const = default;
  };

  explicit TensorSpec(Data data)
      : data_(std::make_shared<const Data>(std::move(data))) {}

  std::shared_ptr<const Data> data_;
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
