// This folder describes tensors: element types, shapes and specs.
//
// The headers of .npy and .safetensors files.

#ifndef LIBTOCO_LOG_SRC_TENSOR_ARRAY_LAYOUT_H_
#define LIBTOCO_LOG_SRC_TENSOR_ARRAY_LAYOUT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/tensor/array_reader.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/shape.h"

namespace toco_log {

struct StoredArray {
  ArrayInfo info;
  // Absent if it takes the rest of the file.
  std::optional<uint64_t> byte_size;
};

// How a format's header is read. The arrays follow it without gaps.
struct ArrayFormat {
  // How many of the first bytes `header_bytes` needs.
  size_t prefix_bytes;
  absl::StatusOr<uint64_t> (*header_bytes)(std::string_view prefix);
  absl::StatusOr<std::vector<StoredArray>> (*parse)(std::string_view header);
};

bool IsNpy(std::string_view head);
ArrayFormat NpyFormat();
ArrayFormat SafetensorsFormat();

// The size of an array, unless that overflows or a size is negative.
absl::StatusOr<uint64_t> ArrayBytes(const Shape& shape, int element_bits);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TENSOR_ARRAY_LAYOUT_H_
