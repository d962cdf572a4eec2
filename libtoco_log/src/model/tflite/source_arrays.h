// The .tflite models that C, C++, Rust or Python source holds as arrays.

#ifndef LIBTOCO_LOG_SRC_MODEL_TFLITE_SOURCE_ARRAYS_H_
#define LIBTOCO_LOG_SRC_MODEL_TFLITE_SOURCE_ARRAYS_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/io/archive/container.h"
#include "libtoco_log/src/model/search/file_names.h"

namespace toco_log {

// Each member is an array whose bytes 4 to 7 are "TFL3", or that holds a zip,
// compressed or .litertlm file, under its variable's name. Comments are
// skipped, but the preprocessor is not run.
absl::StatusOr<std::unique_ptr<Container>> OpenSourceArrays(
    Bytes source, SourceLanguage language, size_t max_members);

// Whether a text with this start could be C source.
bool LooksLikeCSource(std::string_view head);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TFLITE_SOURCE_ARRAYS_H_
