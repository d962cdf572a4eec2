// Runs a folder's model.tflite in our own evaluator.

#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_TFLITE_BACKEND_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_TFLITE_BACKEND_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/training/policy/bound_model.h"
#include "libtoco_log/src/training/policy/evaluator/plan.h"
#include "libtoco_log/tensor/shape.h"
#include "libtoco_log/tensor/tensor_spec.h"
#include "libtoco_log/training/output_specs.h"

namespace toco_log {

// The path of the folder's model.tflite, if it has one.
std::optional<std::string> FindTflite(const std::string& folder);

// Fails too if the model lacks one of `outputs`. Errors start with `path`.
absl::StatusOr<evaluator::Plan> LoadPlan(
    const std::string& path, const std::vector<LoggedFeatureSpec>& outputs);

// A tensor is named "op:port", or just "op" for port 0.
struct PortName {
  std::string_view op;
  int port = 0;
};
PortName SplitPortName(std::string_view name);

bool PlanHasOperation(const evaluator::Plan& plan, std::string_view name);

// Whether a tensor of `spec` has the elements of one of `shape`, in the same
// order. Sizes of 1 do not count, and a vector fits any shape of its length.
bool FitsElements(const TensorSpec& spec, const Shape& shape);

// Fails unless `inputs` has each input that the plan reads. `plan` must outlive
// the result.
absl::StatusOr<std::unique_ptr<BoundModel>> BindPlan(
    const evaluator::Plan& plan, const std::vector<TensorSpec>& inputs,
    const std::vector<TensorSpec>& outputs);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_TFLITE_BACKEND_H_
