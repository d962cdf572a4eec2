#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_CHECKED_POLICY_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_CHECKED_POLICY_H_

#include <optional>
#include <string>
#include <vector>

#include "libtoco_log/src/training/policy/policy_inputs.h"
#include "libtoco_log/training/output_specs.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log {

// What `toco-train specs` finds out about a policy.
struct CheckedPolicy {
  std::vector<LoggedFeatureSpec> outputs;
  // Absent without a model.
  std::optional<std::vector<PolicyInput>> inputs;
  // What each compiler that was named sends, and asks for.
  std::vector<LogSchema> compilers;
  std::vector<std::string> findings;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_CHECKED_POLICY_H_
