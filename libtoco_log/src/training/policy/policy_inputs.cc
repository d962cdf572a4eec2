#include "libtoco_log/src/training/policy/policy_inputs.h"

#include <fmt/format.h>

#include <algorithm>

#include "libtoco_log/base/status.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/training/policy/tflite_backend.h"
#include "libtoco_log/training/output_specs.h"

namespace toco_log {
namespace {

bool FitsInput(const TensorSpec& feature, const PolicyInput& input) {
  if (feature.type() != input.type) return false;
  if (!input.shape) return true;
  return input.needs_exact_shape
             ? FitsShape(feature, {input.shape->begin(), input.shape->end()})
             : FitsElements(feature, *input.shape);
}

}  // namespace

std::string_view PolicyInput::feature() const {
  std::string_view name = op;
  TakePrefix(kFeedPrefix, name);
  return name;
}

std::string PolicyInput::Describe() const {
  if (!shape) return std::string(ElementTypeName(type));
  return fmt::format("{} [{}]", ElementTypeName(type), Join(*shape, ","));
}

std::vector<PolicyInput> PlanInputs(const evaluator::Plan& plan) {
  std::vector<PolicyInput> inputs;
  inputs.reserve(plan.inputs.size());
  for (const evaluator::Plan::Port& port : plan.inputs) {
    inputs.push_back({.op = std::string(SplitPortName(port.name).op),
                      .type = port.value.type,
                      .shape = port.value.shape,
                      .is_read = port.is_read});
  }
  std::ranges::sort(inputs, {}, &PolicyInput::op);
  return inputs;
}

absl::StatusOr<std::vector<PolicyInput>> ReadSavedModelInputs(
    const std::string& folder) {
  LoadOptions options;
  options.graph.tags = {"serve"};
  options.graph.all_nodes = true;
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded, LoadModel(folder, options));
  const Subgraph& graph = loaded.model.subgraphs.front();
  // A placeholder is a tensor that is neither a constant nor an op's output.
  std::vector<bool> is_computed(graph.tensors.size());
  for (const Operator& op : graph.operators) {
    for (const int32_t output : op.outputs) {
      if (output != kOmittedTensor) is_computed[output] = true;
    }
  }
  std::vector<PolicyInput> inputs;
  for (size_t index = 0; const Tensor& tensor : graph.tensors) {
    if (is_computed[index++] || tensor.buffer ||
        !tensor.name.starts_with(kFeedPrefix))
      continue;
    inputs.push_back({.op = tensor.name,
                      .type = tensor.type,
                      .shape = tensor.shape,
                      .needs_exact_shape = true});
  }
  std::ranges::sort(inputs, {}, &PolicyInput::op);
  return inputs;
}

InputMatch MatchInput(const PolicyInput& input,
                      const std::vector<TensorSpec>& features) {
  using enum InputSource;
  if (input.op.starts_with(kFeedPrefix)) {
    const std::string_view name = input.feature();
    const auto feature = std::ranges::find(features, name, &TensorSpec::name);
    if (feature != features.end())
      return {FitsInput(*feature, input) ? kFeature : kMismatched, &*feature};
    if (std::ranges::count(kTrainingOnlyInputs, name,
                           [](const auto& row) { return row.first; }) > 0)
      return {kTrainingOnly};
  }
  return {input.is_read ? kMissing : kUnread};
}

absl::Status CheckInputs(const std::vector<PolicyInput>& inputs,
                         const std::vector<TensorSpec>& features) {
  std::vector<std::string> missing;
  std::vector<std::string> faults;
  for (const PolicyInput& input : inputs) {
    const InputMatch match = MatchInput(input, features);
    if (match.source == InputSource::kMismatched) {
      faults.push_back(fmt::format("it wants {} as {}, which is sent as {}",
                                   input.feature(), input.Describe(),
                                   match.feature->Describe()));
    } else if (match.source == InputSource::kMissing) {
      missing.push_back(input.op.starts_with(kFeedPrefix)
                            ? std::string(input.feature())
                            : fmt::format("{} (an input without the prefix {})",
                                          input.op, kFeedPrefix));
    }
  }
  if (!missing.empty()) {
    faults.insert(faults.begin(),
                  "it wants features that the compiler does not send: " +
                      Join(missing, ", "));
  }
  if (faults.empty()) return absl::OkStatus();
  return InvalidError("{}", Join(faults, "; "));
}

absl::Status CheckInputsCanBeFed(const std::vector<PolicyInput>& inputs) {
  std::vector<std::string> unfit;
  for (const PolicyInput& input : inputs) {
    if (input.is_read && (!input.op.starts_with(kFeedPrefix) ||
                          !TensorSpec::Create(input.op, input.type, {1}).ok()))
      unfit.push_back(fmt::format("{} ({})", input.op, input.Describe()));
  }
  if (unfit.empty()) return absl::OkStatus();
  return InvalidError(
      "no feature can feed {}; an input has to be named {}<feature>, and hold "
      "numbers",
      Join(unfit, ", "), kFeedPrefix);
}

absl::Status CheckDecisionSpec(const LoggedFeatureSpec& decision,
                               const LogSchema& compiler) {
  const std::optional<TensorSpec>& advice = compiler.advice;
  if (!advice || (advice->name() == decision.key() &&
                  advice->type() == decision.spec.type() &&
                  advice->element_count() == decision.spec.element_count()))
    return absl::OkStatus();
  return InvalidError("it decides {} as {}, but the compiler asks for {} as {}",
                      decision.key(), decision.spec.Describe(), advice->name(),
                      advice->Describe());
}

}  // namespace toco_log
