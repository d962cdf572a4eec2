#include "libtoco_log/src/training/policy/replay.h"

#include "libtoco_log/base/status.h"

namespace toco_log {

void Replay::StartLog() {
  runner_.reset();
  steps_by_context_.clear();
}

absl::Status Replay::Add(const Trajectory& trajectory, const Visitor& visit) {
  const LogSchema& schema = trajectory.schema;
  const LoggedFeatureSpec& decision = policy_.outputs.front();
  if (schema.advice && schema.advice->name() != decision.key()) {
    return InvalidError("the log asks for {}, but the policy decides {}",
                        schema.advice->name(), decision.key());
  }
  const size_t steps = trajectory.steps();
  if (steps > 0 && (!runner_ || bound_features_ != schema.features)) {
    TOCO_ASSIGN_OR_RETURN(runner_,
                          PolicyRunner::Create(policy_, schema.features));
    bound_features_ = schema.features;
  }
  const std::optional<size_t> logged = schema.Find(decision.key());
  std::vector<std::string_view> features(schema.features.size());
  uint64_t& observation = steps_by_context_[trajectory.context];
  for (size_t step = 0; step < steps; ++step, ++observation) {
    for (size_t list = 0; list < features.size(); ++list)
      features[list] = trajectory.At(list, step);
    const auto outputs = runner_->Run(features);
    if (!outputs.ok()) {
      return WithContext(fmt::format("context '{}', observation {}",
                                     trajectory.context, observation),
                         outputs.status());
    }
    TOCO_RETURN_IF_ERROR(visit(observation, *outputs));
    if (!logged) continue;
    ++compared_;
    if (NumberAt(schema.list(*logged), trajectory.At(*logged, step), 0) ==
        NumberAt(decision.spec, outputs->front(), 0))
      ++agreed_;
  }
  return absl::OkStatus();
}

}  // namespace toco_log
