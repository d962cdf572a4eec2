// This folder reads .npy, .npz, .safetensors and raw arrays.

#ifndef LIBTOCO_LOG_SRC_TENSOR_ARRAYS_ARRAY_STREAM_H_
#define LIBTOCO_LOG_SRC_TENSOR_ARRAYS_ARRAY_STREAM_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/src/tensor/array_layout.h"
#include "libtoco_log/tensor/element_type.h"

namespace toco_log {

// Cuts a binary file, which comes in chunks of any size, into its arrays.
class ArrayStream {
 public:
  // `visitor` must outlive this object.
  ArrayStream(const ArrayFormat& format, const ArrayVisitor& visitor)
      : format_(format), visitor_(visitor) {}
  // Reads a file without a header.
  ArrayStream(ElementType type, const ArrayVisitor& visitor);

  absl::Status Feed(std::string_view chunk);
  absl::Status Finish();

 private:
  absl::Status FeedHeader(std::string_view& chunk);
  absl::Status FeedArray(std::string_view bytes);
  absl::Status SendPending();

  std::optional<ArrayFormat> format_;  // Until the header has been read.
  const ArrayVisitor& visitor_;
  std::vector<StoredArray> arrays_;
  size_t current_ = 0;
  std::optional<bool> is_wanted_;  // Once the current array has begun.
  uint64_t bytes_read_ = 0;        // Of the current array.
  std::string pending_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TENSOR_ARRAYS_ARRAY_STREAM_H_
