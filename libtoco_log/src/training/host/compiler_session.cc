#include "libtoco_log/src/training/host/compiler_session.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "libtoco_log/base/status.h"

namespace toco_log {
namespace {

std::vector<std::string_view> SplitFeatures(const LogSchema& schema,
                                            std::string_view bytes) {
  std::vector<std::string_view> features;
  for (const TensorSpec& spec : schema.features) {
    features.push_back(bytes.substr(0, spec.byte_size()));
    bytes.remove_prefix(spec.byte_size());
  }
  return features;
}

absl::Status CheckDecision(Advisor advisor, const LogSchema& schema,
                           const std::vector<std::string_view>& features,
                           std::string_view bytes) {
  const ExactNumber decision = NumberAt(*schema.advice, bytes, 0);
  if (advisor == Advisor::kInliner) {
    if (decision == 0 || decision == 1) return absl::OkStatus();
    return InvalidError("the policy decided {}, which is not 0 or 1", decision);
  }
  const std::optional<size_t> mask = schema.Find("mask");
  if (!mask || *mask >= features.size())
    return InvalidError("the compiler sends no mask");
  const TensorSpec& spec = schema.features[*mask];
  if (decision >= 0 && decision < spec.element_count() &&
      NumberAt(spec, features[*mask], static_cast<size_t>(decision)) == 1) {
    return absl::OkStatus();
  }
  return InvalidError(
      "the policy picked the register {}, which the mask rules out", decision);
}

}  // namespace

absl::StatusOr<std::string> CompilerSession::HandleRecord(
    const StreamParser& parser, const StreamParser::Record& record) {
  using enum StreamParser::Record::Kind;
  if (record.kind == kHeader)
    TOCO_RETURN_IF_ERROR(StartModule(*parser.schema()));
  if (record.kind == kContext) {
    // The inliner's contexts have no name, so each module adds its number.
    runner_->logger().SwitchContext(
        modules_ == 1 ? parser.context()
                      : fmt::format("{}#{}", parser.context(), modules_));
  }
  if (record.kind != kObservation) return "";
  absl::StatusOr<std::string> decision = Decide(*parser.schema(), record.data);
  if (decision.ok()) return decision;
  return WithContext(fmt::format("context '{}', observation {}",
                                 parser.context(), parser.observations() - 1),
                     decision.status());
}

std::vector<Trajectory> CompilerSession::Take() {
  if (runner_)
    std::ranges::move(runner_->logger().Take(), std::back_inserter(done_));
  return std::exchange(done_, {});
}

absl::Status CompilerSession::StartModule(LogSchema schema) {
  done_ = Take();
  ++modules_;
  schema.reward.reset();
  if (options_.reward_command || options_.rewards_size)
    schema.reward = *TensorSpec::Create("reward", ElementType::kFloat32, {1});
  const TrainedPolicy* policy = options_.policy ? &*options_.policy : nullptr;
  TOCO_ASSIGN_OR_RETURN(runner_, TrainingRunner::Create(policy, schema));
  return absl::OkStatus();
}

absl::StatusOr<std::string> CompilerSession::Decide(const LogSchema& schema,
                                                    std::string_view bytes) {
  const std::vector<std::string_view> features = SplitFeatures(schema, bytes);
  TOCO_ASSIGN_OR_RETURN(std::string decision, runner_->Decide(features));
  TOCO_RETURN_IF_ERROR(
      CheckDecision(options_.advisor, schema, features, decision));
  return decision;
}

}  // namespace toco_log
