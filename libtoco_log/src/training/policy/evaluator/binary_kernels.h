#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_BINARY_KERNELS_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_BINARY_KERNELS_H_

#include "absl/status/statusor.h"
#include "libtoco_log/src/training/policy/evaluator/plan_builder.h"

namespace toco_log::evaluator {

// The sum of two Values of one type, as ADD computes it.
absl::StatusOr<Value> Add(PlanBuilder& builder, const Value& left,
                          const Value& right);

}  // namespace toco_log::evaluator

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_BINARY_KERNELS_H_
