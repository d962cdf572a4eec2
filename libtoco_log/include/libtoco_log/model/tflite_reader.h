#ifndef LIBTOCO_LOG_MODEL_TFLITE_READER_H_
#define LIBTOCO_LOG_MODEL_TFLITE_READER_H_

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/model/model.h"

namespace toco_log {

// Reads a whole .tflite file, after verifying its FlatBuffer and checking every
// index in it. Weights are not read. LoadModel also opens files and bundles.
absl::StatusOr<Model> ReadTflite(const Bytes& file);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_MODEL_TFLITE_READER_H_
