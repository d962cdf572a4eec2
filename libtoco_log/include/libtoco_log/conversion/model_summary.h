#ifndef LIBTOCO_LOG_CONVERSION_MODEL_SUMMARY_H_
#define LIBTOCO_LOG_CONVERSION_MODEL_SUMMARY_H_

#include "libtoco_log/model/load_model.h"
#include "libtoco_log/model/model.h"
#include "proto/model_summary.pb.h"

namespace toco_log {

// What `toco-log show` prints: the model's signatures, ops, weights and
// compute, the runtime that it needs, where its select and custom ops are, and
// what its TFLite metadata and packed files add.
ModelSummary SummarizeLoadedModel(const LoadedModel& loaded);

// All of that summary but what the metadata and the packed files add.
ModelSummary SummarizeModel(const Model& model);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CONVERSION_MODEL_SUMMARY_H_
