#ifndef LIBTOCO_LOG_MODEL_TFLITE_READER_H_
#define LIBTOCO_LOG_MODEL_TFLITE_READER_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/model/model.h"

namespace toco_log {

// How much of a .tflite file is copied into a Model.
enum class TfliteDetail : uint8_t {
  kAll,
  // Finds the same damage, and is quicker. It leaves out the tensors' names,
  // small constants, and the options of ops that call no subgraph. Of scales
  // and zero points it keeps the first two, which tell per-channel from
  // per-tensor.
  kOpsAndTypes,
};

// Reads a whole .tflite file, after verifying its FlatBuffer and checking every
// index in it. Weights are not read. LoadModel also opens files and bundles.
absl::StatusOr<Model> ReadTflite(const Bytes& file,
                                 TfliteDetail detail = TfliteDetail::kAll);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_MODEL_TFLITE_READER_H_
