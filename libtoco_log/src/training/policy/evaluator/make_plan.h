#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_MAKE_PLAN_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_MAKE_PLAN_H_

#include "absl/status/statusor.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/training/policy/evaluator/plan.h"

namespace toco_log::evaluator {

// Compiles the signature "action" of a .tflite model, or else its first
// subgraph. One error names all the ops, types and options that the evaluator
// lacks. The plan does not refer to `loaded`.
absl::StatusOr<Plan> MakePlan(const LoadedModel& loaded);

}  // namespace toco_log::evaluator

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_MAKE_PLAN_H_
