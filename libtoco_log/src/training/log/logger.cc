#include "libtoco_log/training/logger.h"

#include <map>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {

struct Logger::State {
  void SwitchContext(const std::string& name) {
    const auto [entry, is_new] =
        index_by_context.emplace(name, contexts.size());
    if (is_new) contexts.emplace_back(name, schema);
    context = name;
    current = entry->second;
  }

  Trajectory& Current() {
    if (contexts.empty()) SwitchContext(context);
    return contexts[current];
  }

  absl::Status CheckFeature(size_t feature) const {
    if (feature < schema.features.size()) return absl::OkStatus();
    return InvalidError("there is no feature {}, of {} in all", feature,
                        schema.features.size());
  }

  absl::Status Log(size_t list, ElementType type, std::string_view bytes) {
    const TensorSpec& spec = schema.list(list);
    if (type != spec.type() || bytes.size() != spec.byte_size()) [[unlikely]] {
      return InvalidError("{} is {}, but was given {} bytes of {}", spec.name(),
                          spec.Describe(), bytes.size(), ElementTypeName(type));
    }
    Current().lists[list] += bytes;
    return absl::OkStatus();
  }

  template <typename T>
  absl::Status LogTensor(size_t feature, std::span<const T> values) {
    if (feature >= schema.features.size()) [[unlikely]]
      return CheckFeature(feature);
    return Log(feature, ElementTypeOf<T>(), BytesOf(values));
  }

  absl::Status CheckReward(ElementType type) const {
    if (!schema.reward) return InvalidError("this log has no reward");
    if (schema.reward->type() == type) return absl::OkStatus();
    return InvalidError("the reward is {}, but was given {}",
                        schema.reward->Describe(), ElementTypeName(type));
  }

  template <typename T>
  absl::Status LogReward(T value) {
    TOCO_RETURN_IF_ERROR(CheckReward(ElementTypeOf<T>()));
    return Log(schema.features.size(), ElementTypeOf<T>(),
               BytesOf<T>({&value, 1}));
  }

  absl::Status LogFinalReward(ElementType type, ExactNumber value) {
    TOCO_RETURN_IF_ERROR(CheckReward(type));
    return Current().SetFinalReward(value);
  }

  LogSchema schema;
  std::vector<Trajectory> contexts = {};
  std::map<std::string, size_t> index_by_context = {};
  // The name of the context that is logged to, and its index.
  std::string context = {};
  size_t current = 0;
};

absl::StatusOr<Logger> Logger::Create(
    const std::vector<LoggedFeatureSpec>& features,
    const TensorSpec& reward_spec, bool include_reward) {
  LogSchema schema;
  for (const LoggedFeatureSpec& feature : features) {
    schema.features.push_back(feature.spec.Renamed(feature.key()));
  }
  if (include_reward) schema.reward = reward_spec;
  return Create(std::move(schema));
}

absl::StatusOr<Logger> Logger::Create(LogSchema schema) {
  TOCO_RETURN_IF_ERROR(schema.Check());
  return Logger(std::move(schema));
}

Logger::Logger(LogSchema schema)
    : state_(std::make_unique<State>(State{std::move(schema)})) {}
Logger::Logger(Logger&& other) noexcept = default;
Logger& Logger::operator=(Logger&& other) noexcept = default;
Logger::~Logger() = default;

const LogSchema& Logger::schema() const { return state_->schema; }

void Logger::SwitchContext(const std::string& name) {
  state_->SwitchContext(name);
}

absl::Status Logger::LogFloat(size_t feature, std::span<const float> values) {
  return state_->LogTensor(feature, values);
}

absl::Status Logger::LogInt32(size_t feature, std::span<const int32_t> values) {
  return state_->LogTensor(feature, values);
}

absl::Status Logger::LogInt64(size_t feature, std::span<const int64_t> values) {
  return state_->LogTensor(feature, values);
}

absl::Status Logger::LogBytes(size_t feature, std::string_view bytes) {
  TOCO_RETURN_IF_ERROR(state_->CheckFeature(feature));
  return state_->Log(feature, state_->schema.features[feature].type(), bytes);
}

absl::StatusOr<std::span<char>> Logger::AddEntry(size_t feature) {
  TOCO_RETURN_IF_ERROR(state_->CheckFeature(feature));
  const size_t size = state_->schema.features[feature].byte_size();
  return std::span(state_->Current().lists[feature].append(size, '\0'))
      .last(size);
}

absl::Status Logger::LogFloatReward(float value) {
  return state_->LogReward(value);
}
absl::Status Logger::LogInt32Reward(int32_t value) {
  return state_->LogReward(value);
}
absl::Status Logger::LogInt64Reward(int64_t value) {
  return state_->LogReward(value);
}

absl::Status Logger::LogFloatFinalReward(float value) {
  return state_->LogFinalReward(ElementType::kFloat32, value);
}
absl::Status Logger::LogInt32FinalReward(int32_t value) {
  return state_->LogFinalReward(ElementType::kInt32, value);
}
absl::Status Logger::LogInt64FinalReward(int64_t value) {
  return state_->LogFinalReward(ElementType::kInt64, value);
}

absl::Status Logger::Flush(std::ostream& out, LogFormat format) {
  std::string problems;
  for (const Trajectory& trajectory : state_->contexts) {
    const absl::Status even = trajectory.CheckEven();
    if (even.ok()) continue;
    if (!problems.empty()) problems += "; ";
    if (!trajectory.context.empty())
      problems += fmt::format("context '{}': ", trajectory.context);
    problems += MessageOf(even);
  }
  if (!problems.empty()) return InvalidError("{}", problems);

  const auto stream_status = [&] {
    return out ? absl::OkStatus()
               : absl::UnavailableError("the log could not be written");
  };
  TrainingWriter writer(format, [&](std::string_view bytes) {
    out << bytes;
    return stream_status();
  });
  for (const Trajectory& trajectory : state_->contexts)
    TOCO_RETURN_IF_ERROR(writer.Add(trajectory));
  TOCO_RETURN_IF_ERROR(writer.Finish());
  out.flush();
  TOCO_RETURN_IF_ERROR(stream_status());
  Take();
  return absl::OkStatus();
}

std::vector<Trajectory> Logger::Take() {
  state_->index_by_context.clear();
  return std::exchange(state_->contexts, {});
}

}  // namespace toco_log
