#ifndef LIBTOCO_LOG_TENSOR_ARRAY_READER_H_
#define LIBTOCO_LOG_TENSOR_ARRAY_READER_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/progress.h"
#include "libtoco_log/tables/number_options.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/shape.h"

namespace toco_log {

struct ArrayInfo {
  // Empty in a format that holds only one array.
  std::string name;
  // kUnknown for a type that is not numeric, or that we do not know.
  ElementType type = ElementType::kUnknown;
  // The element type, as the file spells it.
  std::string type_name;
  // Absent for raw bytes and text, which end where the file does.
  std::optional<Shape> shape;
  bool is_big_endian = false;
  bool is_column_major = false;

  // "7", or "7 ([1,3])" with several dimensions: NumPy's flat index and the
  // coordinates of the element that is stored at `position`.
  std::string DescribeIndex(uint64_t position) const;
};

// The callbacks for the arrays of a file. An error stops the reader.
struct ArrayVisitor {
  // Returns whether the elements are wanted. That requires an IsReal type.
  std::function<absl::StatusOr<bool>(const ArrayInfo&)> begin;
  // Little-endian. Each piece except the last has a multiple of 1,024 elements.
  std::function<absl::Status(std::string_view)> elements;
};

struct ArrayReadOptions {
  // Makes the input raw little-endian elements of this type.
  std::optional<ElementType> raw_type;
  NumberTextOptions text;
  ProgressCallback progress;
  // Receives warnings about input that was skipped. May be empty.
  std::function<void(const std::string&)> warn;
};

// Reads the arrays of a .npy, .npz or .safetensors file, raw elements, or
// numbers as text, which are float64. The content decides, and memory stays
// constant. Errors start with the file's name.
absl::Status ReadArrays(const std::string& path,
                        const ArrayReadOptions& options,
                        const ArrayVisitor& visitor);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TENSOR_ARRAY_READER_H_
