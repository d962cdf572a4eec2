// The .tflite models that lie whole inside a firmware image or a program.

#ifndef LIBTOCO_LOG_SRC_MODEL_TFLITE_EMBEDDED_MODELS_H_
#define LIBTOCO_LOG_SRC_MODEL_TFLITE_EMBEDDED_MODELS_H_

#include <memory>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/io/archive/container.h"

namespace toco_log {

// Each member is a model, named by its place, as in "offset_4096". A model that
// starts well and then is damaged is a member that fails to open.
absl::StatusOr<std::unique_ptr<Container>> OpenEmbeddedModels(
    const Bytes& image, size_t max_members);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TFLITE_EMBEDDED_MODELS_H_
