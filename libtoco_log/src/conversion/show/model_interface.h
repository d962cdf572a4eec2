// This folder gathers what an app must know of a model.
//
// The part of a ModelSummary that an app's code depends on.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_SHOW_MODEL_INTERFACE_H_
#define LIBTOCO_LOG_SRC_CONVERSION_SHOW_MODEL_INTERFACE_H_

#include <string>

#include "libtoco_log/model/model.h"
#include "libtoco_log/src/model/model_metadata.h"
#include "proto/model_summary.pb.h"

namespace toco_log {

// The tensor's type and shape, and its scale and zero point if it has just one
// of each.
ModelSummary::Tensor DescribeTensor(const std::string& name,
                                    const Tensor& tensor);

void AddSignatures(const Model& model, ModelSummary& summary);

// Adds the model's name and packed files, and describes the ports of the
// signatures that `summary` has.
void AddMetadata(const ModelMetadata& metadata, ModelSummary& summary);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_SHOW_MODEL_INTERFACE_H_
