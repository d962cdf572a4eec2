#include "libtoco_log/training/policy_runner.h"

#include <algorithm>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/training/policy/policy_inputs.h"
#include "libtoco_log/src/training/policy/policy_model.h"

namespace toco_log {
namespace {

// The inputs that get values. First come those with a feature, whose index is
// in `fed`, and then those that stay zeros.
struct Feeds {
  std::vector<TensorSpec> inputs;
  std::vector<size_t> fed;
};

absl::StatusOr<Feeds> FindPlanFeeds(const evaluator::Plan& plan,
                                    const std::vector<TensorSpec>& features) {
  const std::vector<PolicyInput> inputs = PlanInputs(plan);
  TOCO_RETURN_IF_ERROR(CheckInputs(inputs, features));
  Feeds feeds;
  for (const InputSource source :
       {InputSource::kFeature, InputSource::kTrainingOnly}) {
    for (const PolicyInput& input : inputs) {
      const InputMatch match = MatchInput(input, features);
      if (match.source != source) continue;
      TOCO_ASSIGN_OR_RETURN(
          const TensorSpec spec,
          TensorSpec::Create(input.op, input.type,
                             {input.shape->begin(), input.shape->end()}));
      feeds.inputs.push_back(spec);
      if (match.feature != nullptr)
        feeds.fed.push_back(match.feature - features.data());
    }
  }
  return feeds;
}

Feeds FindGraphFeeds(const PolicyModel& model,
                     const std::vector<TensorSpec>& features) {
  Feeds feeds;
  // Returns whether the policy has that input.
  const auto add = [&](std::string_view name, ElementType type,
                       const std::vector<int64_t>& shape) {
    const absl::StatusOr<TensorSpec> spec =
        TensorSpec::Create(std::string(kFeedPrefix).append(name), type, shape);
    if (!spec.ok() || !HasOperation(model, spec->name())) return false;
    feeds.inputs.push_back(*spec);
    return true;
  };
  for (size_t index = 0; index < features.size(); ++index) {
    const TensorSpec& spec = features[index];
    if (add(spec.name(), spec.type(), spec.shape())) feeds.fed.push_back(index);
  }
  for (const auto& [name, type] : kTrainingOnlyInputs) {
    if (std::ranges::count(features, name, &TensorSpec::name) == 0)
      add(name, type, {1});
  }
  return feeds;
}

}  // namespace

absl::StatusOr<TrainedPolicy> LoadPolicy(const std::string& folder,
                                         std::string_view expected_decision,
                                         const std::string& output_spec_path,
                                         const std::string& libtensorflow) {
  TrainedPolicy policy;
  TOCO_ASSIGN_OR_RETURN(
      policy.outputs,
      LoadOutputSpecs(folder, expected_decision, output_spec_path));
  TOCO_ASSIGN_OR_RETURN(
      policy.model,
      PolicyModel::Load(folder, {"serve"}, libtensorflow, policy.outputs));
  return policy;
}

struct PolicyRunner::State {
  ModelEvaluator evaluator;
  std::vector<size_t> fed;  // The index of the feature for each input.
  size_t output_count;
};

PolicyRunner::PolicyRunner(State state)
    : state_(std::make_unique<State>(std::move(state))) {}
PolicyRunner::PolicyRunner(PolicyRunner&& other) noexcept = default;
PolicyRunner& PolicyRunner::operator=(PolicyRunner&& other) noexcept = default;
PolicyRunner::~PolicyRunner() = default;

absl::StatusOr<PolicyRunner> PolicyRunner::Create(
    const TrainedPolicy& policy, const std::vector<TensorSpec>& features) {
  const evaluator::Plan* plan = policy.model->plan();
  TOCO_ASSIGN_OR_RETURN(
      Feeds feeds, plan != nullptr ? WithContext("the policy",
                                                 FindPlanFeeds(*plan, features))
                                   : FindGraphFeeds(*policy.model, features));
  std::vector<TensorSpec> outputs;
  outputs.reserve(policy.outputs.size());
  for (const LoggedFeatureSpec& output : policy.outputs)
    outputs.push_back(output.spec);
  auto evaluator = ModelEvaluator::Create(policy.model, feeds.inputs, outputs);
  if (!evaluator.ok()) return WithContext("the policy", evaluator.status());
  if (policy.seed) evaluator->SetSeed(*policy.seed);
  return PolicyRunner(
      {*std::move(evaluator), std::move(feeds.fed), outputs.size()});
}

absl::StatusOr<std::vector<std::string>> PolicyRunner::Run(
    std::span<const std::string_view> features) {
  for (size_t input = 0; input < state_->fed.size(); ++input) {
    if (state_->fed[input] >= features.size())
      return InvalidError("feature {} was not given", state_->fed[input]);
    TOCO_RETURN_IF_ERROR(
        state_->evaluator.SetInput(input, features[state_->fed[input]]));
  }
  TOCO_RETURN_IF_ERROR(WithContext("the policy", state_->evaluator.Run()));
  std::vector<std::string> outputs(state_->output_count);
  for (size_t index = 0; index < outputs.size(); ++index)
    outputs[index] = state_->evaluator.Output(index);
  return outputs;
}

struct TrainingRunner::State {
  Logger logger;
  // The index of the compiler's own decision among the features.
  std::optional<size_t> default_feature;
  std::vector<size_t> feature_bytes = {};
  std::optional<PolicyRunner> policy = {};
};

TrainingRunner::TrainingRunner(State state)
    : state_(std::make_unique<State>(std::move(state))) {}
TrainingRunner::TrainingRunner(TrainingRunner&& other) noexcept = default;
TrainingRunner& TrainingRunner::operator=(TrainingRunner&& other) noexcept =
    default;
TrainingRunner::~TrainingRunner() = default;

Logger& TrainingRunner::logger() { return state_->logger; }

absl::StatusOr<TrainingRunner> TrainingRunner::Create(
    const TrainedPolicy* policy, const LogSchema& compiler) {
  if (!compiler.advice) return InvalidError("no advice is asked for");
  std::optional<size_t> default_feature = compiler.Find(kDefaultDecision);
  if (default_feature >= compiler.features.size()) default_feature.reset();
  if (policy == nullptr && !default_feature) {
    return InvalidError(
        "the compiler does not send its own decisions; pass the option "
        "'policy'");
  }
  const TensorSpec& decision = policy != nullptr
                                   ? policy->outputs.at(0).spec
                                   : compiler.features[*default_feature];
  if (decision.type() != compiler.advice->type() ||
      decision.element_count() != compiler.advice->element_count()) {
    return InvalidError("the decision is {}, but the compiler wants {}",
                        decision.Describe(), compiler.advice->Describe());
  }

  LogSchema logged = compiler;
  std::erase_if(logged.features, [](const TensorSpec& spec) {
    return spec.name() == kDefaultDecision;
  });
  if (policy != nullptr) {
    for (const LoggedFeatureSpec& output :
         std::span(policy->outputs).subspan(1))
      logged.features.push_back(output.spec.Renamed(output.key()));
  }
  if (default_feature)
    logged.features.push_back(compiler.features[*default_feature]);
  logged.features.push_back(*compiler.advice);

  TOCO_ASSIGN_OR_RETURN(Logger logger, Logger::Create(std::move(logged)));
  State state = {std::move(logger), default_feature};
  for (const TensorSpec& spec : compiler.features)
    state.feature_bytes.push_back(spec.byte_size());
  if (policy != nullptr) {
    TOCO_ASSIGN_OR_RETURN(state.policy,
                          PolicyRunner::Create(*policy, compiler.features));
  }
  return TrainingRunner(std::move(state));
}

absl::StatusOr<std::string> TrainingRunner::Decide(
    std::span<const std::string_view> features) {
  if (!std::ranges::equal(features, state_->feature_bytes, {},
                          &std::string_view::size)) {
    return InvalidError(
        "the features do not have the number and sizes of their specs");
  }
  std::vector<std::string> outputs;
  if (state_->policy) {
    TOCO_ASSIGN_OR_RETURN(outputs, state_->policy->Run(features));
  } else {
    outputs.emplace_back(features[*state_->default_feature]);
  }
  std::vector<std::string_view> step;
  for (size_t index = 0; index < features.size(); ++index) {
    if (index != state_->default_feature) step.push_back(features[index]);
  }
  step.insert(step.end(), outputs.begin() + 1, outputs.end());
  if (state_->default_feature)
    step.push_back(features[*state_->default_feature]);
  step.emplace_back(outputs.front());
  for (size_t list = 0; list < step.size(); ++list)
    TOCO_RETURN_IF_ERROR(state_->logger.LogBytes(list, step[list]));
  return std::move(outputs.front());
}

}  // namespace toco_log
