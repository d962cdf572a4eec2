#ifndef LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_STORED_TENSOR_H_
#define LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_STORED_TENSOR_H_

#include <functional>
#include <string_view>

#include "absl/status/status.h"
#include "libtoco_log/src/tensor/checkpoint/tensor_bundle.h"

namespace toco_log {

// Visits the data in pieces, and fails afterwards if the checksum differs.
// Elements of under 8 bits take a byte each. Strings come joined, without
// their lengths, and variants are only verified.
absl::Status ReadStoredTensor(
    const StoredTensor& tensor,
    const std::function<void(std::string_view)>& visit);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_WEIGHTS_STORED_TENSOR_H_
