#include "libtoco_log/training/model_evaluator.h"

#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/training/policy/policy_model.h"
#include "libtoco_log/src/training/policy/tensorflow_backend.h"
#include "libtoco_log/src/training/policy/tflite_backend.h"

namespace toco_log {
namespace {

absl::StatusOr<std::unique_ptr<BoundModel>> BindModel(
    const PolicyModel& model, const std::vector<TensorSpec>& inputs,
    const std::vector<TensorSpec>& outputs) {
  if (model.plan() != nullptr) {
    auto bound = BindPlan(*model.plan(), inputs, outputs);
    // A SavedModel beside it may have the inner op or batch size that it lacks.
    if (bound.ok() || model.tensorflow() == nullptr) return bound;
  }
  return BindSession(*model.tensorflow(), inputs, outputs);
}

}  // namespace

absl::StatusOr<std::shared_ptr<const PolicyModel>> LoadSavedModel(
    const std::string& folder, const std::vector<std::string>& tags,
    const std::string& libtensorflow) {
  return PolicyModel::Load(folder, tags, libtensorflow, {});
}

bool IsTflite(const PolicyModel& model) { return model.plan() != nullptr; }

absl::Status TfliteError(const PolicyModel& model) {
  return model.tflite_error();
}

bool HasOperation(const PolicyModel& model, const std::string& name) {
  if (IsTflite(model) && PlanHasOperation(*model.plan(), name)) return true;
  const TensorFlowSession* session = model.tensorflow();
  return session != nullptr && SessionHasOperation(*session, name);
}

struct ModelEvaluator::State {
  std::shared_ptr<const PolicyModel> model;
  std::unique_ptr<BoundModel> bound;
  size_t input_count = 0;
  size_t output_count = 0;
  bool has_run = false;
  absl::Status failure;
};

ModelEvaluator::ModelEvaluator(std::unique_ptr<State> state)
    : state_(std::move(state)) {}
ModelEvaluator::ModelEvaluator(ModelEvaluator&& other) noexcept = default;
ModelEvaluator& ModelEvaluator::operator=(ModelEvaluator&& other) noexcept =
    default;
ModelEvaluator::~ModelEvaluator() = default;

absl::StatusOr<ModelEvaluator> ModelEvaluator::Create(
    std::shared_ptr<const PolicyModel> model,
    const std::vector<TensorSpec>& inputs,
    const std::vector<TensorSpec>& outputs) {
  auto state = std::make_unique<State>();
  TOCO_ASSIGN_OR_RETURN(state->bound, BindModel(*model, inputs, outputs));
  state->model = std::move(model);
  state->input_count = inputs.size();
  state->output_count = outputs.size();
  return ModelEvaluator(std::move(state));
}

bool ModelEvaluator::IsValid() const { return state_->failure.ok(); }

void ModelEvaluator::SetSeed(uint64_t seed) { state_->bound->SetSeed(seed); }

absl::Status ModelEvaluator::SetInput(size_t index, std::string_view bytes) {
  const std::span<char> input = index < state_->input_count
                                    ? state_->bound->Input(index)
                                    : std::span<char>();
  if (input.empty() || input.size() != bytes.size()) {
    return InvalidError("there is no input {} of {} bytes", index,
                        bytes.size());
  }
  bytes.copy(input.data(), input.size());
  return state_->failure;
}

absl::Status ModelEvaluator::Run() {
  if (IsValid()) state_->failure = state_->bound->Run();
  state_->has_run = true;
  return state_->failure;
}

std::string_view ModelEvaluator::Output(size_t index) const {
  if (!state_->has_run || !IsValid() || index >= state_->output_count)
    return {};
  return state_->bound->Output(index);
}

}  // namespace toco_log
