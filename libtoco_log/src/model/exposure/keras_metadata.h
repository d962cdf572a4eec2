// Finds Lambda layers in the JSON that Keras stores with a SavedModel. Keras
// runs their Python code when it loads the model.

#ifndef LIBTOCO_LOG_SRC_MODEL_EXPOSURE_KERAS_METADATA_H_
#define LIBTOCO_LOG_SRC_MODEL_EXPOSURE_KERAS_METADATA_H_

#include <string_view>

#include "absl/status/status.h"
#include "libtoco_log/src/model/exposure/exposure.h"

namespace toco_log {

// Adds "Lambda" to `exposed`, with the layer's name, if `metadata` has one.
absl::Status AddKerasLambda(std::string_view metadata, ExposedOps& exposed);

// Adds the Lambda layers of each entry of keras_metadata.pb, if there is such a
// file.
absl::Status AddKerasLambdas(const SiblingOpener& open, ExposedOps& exposed);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_EXPOSURE_KERAS_METADATA_H_
