#ifndef LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_STORED_TENSOR_H_
#define LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_STORED_TENSOR_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/tensor/element_type.h"

namespace toco_log {

// A tensor, or one slice of it, as it lies in a checkpoint's shard.
struct StoredTensor {
  ElementType type = ElementType::kUnknown;
  uint64_t count = 0;
  Bytes data;
  uint32_t masked_crc = 0;
  // For messages: the shard's path and the tensor's key.
  std::string place;

  // Visits the data in pieces, and fails afterwards if the checksum differs.
  // Elements of under 8 bits take a byte each. Strings come joined, without
  // their lengths, and variants are only verified.
  absl::Status Read(const std::function<void(std::string_view)>& visit) const;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_STORED_TENSOR_H_
