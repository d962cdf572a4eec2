// What a policy wants from a compiler, and whether the compiler sends it.

#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_POLICY_INPUTS_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_POLICY_INPUTS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/training/policy/evaluator/plan.h"
#include "libtoco_log/tensor/shape.h"
#include "libtoco_log/tensor/tensor_spec.h"
#include "libtoco_log/training/policy_runner.h"

namespace toco_log {

// The op of a feature's input is this and the feature's name.
inline constexpr std::string_view kFeedPrefix = "action_";

// The inputs that only training uses get zeros, unless the compiler sends them.
inline constexpr auto kTrainingOnlyInputs =
    std::to_array<std::pair<std::string_view, ElementType>>({
        {kDefaultDecision, ElementType::kInt64},
        {"discount", ElementType::kFloat32},
        {"reward", ElementType::kFloat32},
        {"step_type", ElementType::kInt32},
    });

struct PolicyInput {
  std::string op;
  ElementType type = ElementType::kUnknown;
  // A graph may leave out the shape, or have -1 for any size.
  std::optional<Shape> shape;
  // TensorFlow wants the very shape, and our evaluator only the elements.
  bool needs_exact_shape = false;
  bool is_read = true;

  // The op's name without kFeedPrefix.
  std::string_view feature() const;
  // "int64 [1,33]".
  std::string Describe() const;
};

// These two list the inputs in order of name. The second needs no TensorFlow.
std::vector<PolicyInput> PlanInputs(const evaluator::Plan& plan);
absl::StatusOr<std::vector<PolicyInput>> ReadSavedModelInputs(
    const std::string& folder);

// Where an input gets its value, from the best case to the worst.
enum class InputSource : uint8_t {
  kFeature,
  kTrainingOnly,  // It is not sent, and gets zeros.
  kUnread,        // It is not sent, and has no effect.
  kMissing,
  kMismatched,  // The feature has another type or shape.
};

struct InputMatch {
  InputSource source = InputSource::kMissing;
  // The feature of the input's name, or null. It points into `features`.
  const TensorSpec* feature = nullptr;
};

InputMatch MatchInput(const PolicyInput& input,
                      const std::vector<TensorSpec>& features);

// Fails if any input is missing or mismatched, and names them all.
absl::Status CheckInputs(const std::vector<PolicyInput>& inputs,
                         const std::vector<TensorSpec>& features);

// Fails if the policy reads an input that no compiler could send.
absl::Status CheckInputsCanBeFed(const std::vector<PolicyInput>& inputs);

// Fails if `compiler` asks for other advice than `decision`.
absl::Status CheckDecisionSpec(const LoggedFeatureSpec& decision,
                               const LogSchema& compiler);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_POLICY_INPUTS_H_
