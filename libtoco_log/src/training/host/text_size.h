#ifndef LIBTOCO_LOG_SRC_TRAINING_HOST_TEXT_SIZE_H_
#define LIBTOCO_LOG_SRC_TRAINING_HOST_TEXT_SIZE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace toco_log {

// The first column of `llvm-size`: the bytes of all sections that are loaded,
// and are executable or read-only. Takes ELF of either class and byte order.
absl::StatusOr<uint64_t> TextSize(std::string_view object);

absl::StatusOr<uint64_t> ReadTextSize(const std::string& path);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_HOST_TEXT_SIZE_H_
