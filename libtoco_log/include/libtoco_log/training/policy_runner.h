#ifndef LIBTOCO_LOG_TRAINING_POLICY_RUNNER_H_
#define LIBTOCO_LOG_TRAINING_POLICY_RUNNER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/training/logger.h"
#include "libtoco_log/training/model_evaluator.h"
#include "libtoco_log/training/output_specs.h"

namespace toco_log {

// The feature that holds the compiler's own decision.
inline constexpr std::string_view kDefaultDecision = "inlining_default";

struct TrainedPolicy {
  std::shared_ptr<const PolicyModel> model;
  // The first is the decision.
  std::vector<LoggedFeatureSpec> outputs;
  // Each PolicyRunner starts its sampling from this; see docs/policies.md.
  std::optional<uint64_t> seed = {};
};

// Loads the model in `folder` as LoadSavedModel does, and its output specs as
// LoadOutputSpecs does.
absl::StatusOr<TrainedPolicy> LoadPolicy(
    const std::string& folder, std::string_view expected_decision,
    const std::string& output_spec_path = "",
    const std::string& libtensorflow = "");

// Feeds each feature to the policy's op "action_<name>", if it has one, and
// zeros to the inputs that only training needs.
class PolicyRunner {
 public:
  static absl::StatusOr<PolicyRunner> Create(
      const TrainedPolicy& policy, const std::vector<TensorSpec>& features);

  PolicyRunner(PolicyRunner&& other) noexcept;
  PolicyRunner& operator=(PolicyRunner&& other) noexcept;
  ~PolicyRunner();

  // Takes the raw bytes of each feature, and gives those of each output.
  absl::StatusOr<std::vector<std::string>> Run(
      std::span<const std::string_view> features);

 private:
  struct State;
  explicit PolicyRunner(State state);

  std::unique_ptr<State> state_;
};

// Decides with a model under training, and logs each step: the features, the
// policy's further outputs, the default decision, and the decision.
class TrainingRunner {
 public:
  // `compiler` has the features, the advice that is asked for, and the reward
  // if one is to be logged. Without a `policy`, the default decision is taken.
  static absl::StatusOr<TrainingRunner> Create(const TrainedPolicy* policy,
                                               const LogSchema& compiler);

  TrainingRunner(TrainingRunner&& other) noexcept;
  TrainingRunner& operator=(TrainingRunner&& other) noexcept;
  ~TrainingRunner();

  // Takes the raw bytes of each feature, and gives those of the decision.
  absl::StatusOr<std::string> Decide(
      std::span<const std::string_view> features);

  // The logger, through which the caller switches contexts, adds rewards and
  // flushes.
  Logger& logger();

 private:
  struct State;
  explicit TrainingRunner(State state);

  std::unique_ptr<State> state_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TRAINING_POLICY_RUNNER_H_
