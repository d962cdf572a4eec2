#ifndef LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_METADATA_H_
#define LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_METADATA_H_

#include "absl/status/status.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/src/model/size_budget.h"
#include "libtoco_log/src/model/tflite/tflite_buffers.h"

namespace toco_log {

// Sets the description and the metadata of `model`, with the converter's
// version and the minimum runtime that the metadata records.
absl::Status ReadTfliteMetadata(const tflite::Model& source,
                                std::string_view file,
                                const TfliteBuffers& buffers,
                                SizeBudget& budget, Model& model);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TFLITE_TFLITE_METADATA_H_
