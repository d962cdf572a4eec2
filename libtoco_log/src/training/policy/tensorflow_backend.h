// Runs a SavedModel in libtensorflow.

#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_TENSORFLOW_BACKEND_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_TENSORFLOW_BACKEND_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/training/policy/bound_model.h"
#include "libtoco_log/tensor/tensor_spec.h"

namespace toco_log {

class TensorFlowSession;

absl::StatusOr<std::shared_ptr<const TensorFlowSession>> LoadTensorFlowSession(
    const std::string& folder, const std::vector<std::string>& tags,
    const std::string& libtensorflow);

bool SessionHasOperation(const TensorFlowSession& session,
                         const std::string& name);

// `session` must outlive the result.
absl::StatusOr<std::unique_ptr<BoundModel>> BindSession(
    const TensorFlowSession& session, const std::vector<TensorSpec>& inputs,
    const std::vector<TensorSpec>& outputs);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_TENSORFLOW_BACKEND_H_
