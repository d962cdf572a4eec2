// This folder finds the ops that could run when a model is loaded or called.

#ifndef LIBTOCO_LOG_SRC_MODEL_EXPOSURE_EXPOSURE_H_
#define LIBTOCO_LOG_SRC_MODEL_EXPOSURE_EXPOSURE_H_

#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/model/load_model.h"

namespace toco_log {

// The name of each op, with that of one node that has it. An op such as PrintV2
// is left out where its attributes name no file.
using ExposedOps = std::map<std::string, std::string>;

// What a Keras Lambda layer, which holds Python code, is reported as.
inline constexpr std::string_view kKerasLambdaOp = "Lambda";

// Finds what the select and custom ops of a .tflite model expose. The Flex
// delegate runs the op that an operator's options name, whatever its op code
// says, so both count.
absl::StatusOr<ExposedOps> FindExposedTfliteOps(const LoadedModel& loaded);

// Unlike the Model, this covers all meta graphs and functions. It leaves out a
// SavedModel's ops on its own checkpoint and assets, unless a signature reaches
// them. Keras Lambda layers count too.
absl::StatusOr<ExposedOps> FindExposedGraphOps(const LoadedModel& graph);

inline absl::StatusOr<ExposedOps> FindExposedOps(const LoadedModel& loaded) {
  switch (loaded.model.format) {
    case ModelFormat::kGraphDef:
    case ModelFormat::kSavedModel:
    case ModelFormat::kMetaGraph:
      return FindExposedGraphOps(loaded);
    case ModelFormat::kTflite:
      break;
  }
  return FindExposedTfliteOps(loaded);
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_EXPOSURE_EXPOSURE_H_
