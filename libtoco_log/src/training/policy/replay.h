#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_REPLAY_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_REPLAY_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/training/policy_runner.h"

namespace toco_log {

// Runs the steps of a log through a policy, and counts how often the policy
// agrees with the logged decision.
class Replay {
 public:
  // Gets a step's number within its context, and the raw bytes of each of the
  // policy's outputs.
  using Visitor = std::function<absl::Status(
      uint64_t observation, const std::vector<std::string>& outputs)>;

  // `policy` must outlive this object.
  explicit Replay(const TrainedPolicy& policy) : policy_(policy) {}

  // Numbers the steps and samples afresh, as for a new compilation.
  void StartLog();

  // A context that was added before goes on where it ended.
  absl::Status Add(const Trajectory& trajectory, const Visitor& visit);

  // The steps that have a logged decision, and those where the policy agreed.
  uint64_t compared() const { return compared_; }
  uint64_t agreed() const { return agreed_; }

 private:
  const TrainedPolicy& policy_;
  // Kept for as long as the contexts have the same features.
  std::optional<PolicyRunner> runner_;
  std::vector<TensorSpec> bound_features_;
  std::map<std::string, uint64_t> steps_by_context_;
  uint64_t compared_ = 0;
  uint64_t agreed_ = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_REPLAY_H_
