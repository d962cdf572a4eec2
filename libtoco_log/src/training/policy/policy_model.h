// This folder loads a trained policy, and runs it.
//
// Chooses between a folder's model.tflite and its SavedModel.

#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_POLICY_MODEL_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_POLICY_MODEL_H_

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/training/policy/evaluator/plan.h"
#include "libtoco_log/src/training/policy/tensorflow_backend.h"
#include "libtoco_log/training/output_specs.h"

namespace toco_log {

// The model of a policy: a plan for our evaluator, a SavedModel, or both.
class PolicyModel {
 public:
  // A model.tflite that lacks one of `outputs` counts as one that cannot run.
  static absl::StatusOr<std::shared_ptr<const PolicyModel>> Load(
      const std::string& folder, const std::vector<std::string>& tags,
      const std::string& libtensorflow,
      const std::vector<LoggedFeatureSpec>& outputs);

  // Null if the SavedModel was chosen.
  const evaluator::Plan* plan() const { return plan_ ? &*plan_ : nullptr; }

  // The SavedModel. Beside a plan, it is loaded by the first call, and is null
  // if the folder has none or TensorFlow cannot load it.
  const TensorFlowSession* tensorflow() const;

  // Why the folder's model.tflite cannot run, if that was tried.
  const absl::Status& tflite_error() const { return tflite_error_; }

 private:
  std::string folder_;
  std::optional<evaluator::Plan> plan_;
  absl::Status tflite_error_;
  mutable std::once_flag tensorflow_loaded_;
  mutable std::shared_ptr<const TensorFlowSession> tensorflow_;
};

bool HasSavedModel(const std::string& folder);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_POLICY_MODEL_H_
