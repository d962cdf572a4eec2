// This folder reads .tflite files into a Model, and finds them in source and
// firmware.

#ifndef LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_VERIFIER_H_
#define LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_VERIFIER_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"

namespace toco_log {

// Checks that every table, vector and string of a .tflite file lies inside it,
// which makes the generated accessors safe. Indices are the reader's job.
// Returns the size of the FlatBuffer, which may be less than that of the file.
// `file` is aligned to 8 bytes.
absl::StatusOr<uint64_t> VerifyTflite(std::string_view file);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_VERIFIER_H_
