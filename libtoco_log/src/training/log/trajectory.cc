#include "libtoco_log/training/trajectory.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/json/parse_json.h"
#include "libtoco_log/src/tensor/spec/spec_json.h"

namespace toco_log {
namespace {

absl::StatusOr<TensorSpec> ToLoggedSpec(const Json& entry) {
  if (!entry.contains("tensor_spec")) return ToTensorSpec(entry);
  if (!entry.contains("logging_name"))
    return ToTensorSpec(entry["tensor_spec"]);
  TOCO_ASSIGN_OR_RETURN(const TensorSpec spec,
                        ToTensorSpec(entry["tensor_spec"]));
  if (!entry["logging_name"].is_string())
    return InvalidError("'logging_name' is no string");
  return TensorSpec::Create(entry["logging_name"], spec.type(), spec.shape(),
                            spec.port());
}

}  // namespace

std::optional<size_t> LogSchema::Find(std::string_view name) const {
  for (size_t index = 0; index < list_count(); ++index) {
    if (list(index).name() == name) return index;
  }
  return std::nullopt;
}

absl::Status LogSchema::Check() const {
  std::set<std::string_view> names;
  for (size_t index = 0; index < list_count(); ++index) {
    if (names.insert(list(index).name()).second) continue;
    return InvalidError("two tensors are logged as '{}'", list(index).name());
  }
  return absl::OkStatus();
}

std::string LogSchema::ToJson() const {
  OrderedJson json = {{"features", OrderedJson::array()}};
  for (const TensorSpec& spec : features)
    json["features"].push_back(SpecJson(spec));
  if (reward) json["score"] = SpecJson(*reward);
  if (advice) json["advice"] = SpecJson(*advice);
  return JsonText(std::move(json));
}

absl::StatusOr<LogSchema> LogSchema::FromJson(std::string_view json) {
  TOCO_ASSIGN_OR_RETURN(const Json parsed, ParseJson(json));
  const Json& features =
      parsed.contains("features") ? parsed["features"] : parsed;
  if (!features.is_array()) {
    return InvalidError(
        "specs are a list, or an object with the list 'features'");
  }
  LogSchema schema;
  for (size_t index = 0; index < features.size(); ++index) {
    TOCO_ASSIGN_OR_RETURN(TensorSpec spec,
                          WithContext(fmt::format("entry {}", index),
                                      ToLoggedSpec(features[index])));
    if (parsed.is_array() && spec.name() == "reward" && !schema.reward) {
      schema.reward = std::move(spec);
    } else {
      schema.features.push_back(std::move(spec));
    }
  }
  for (const auto& [key, spec] :
       {std::pair("reward", &schema.reward), std::pair("score", &schema.reward),
        std::pair("advice", &schema.advice)}) {
    if (!parsed.contains(key)) continue;
    TOCO_ASSIGN_OR_RETURN(*spec, WithContext(key, ToLoggedSpec(parsed[key])));
  }
  TOCO_RETURN_IF_ERROR(schema.Check());
  return schema;
}

Trajectory::Trajectory(std::string name, LogSchema log_schema)
    : context(std::move(name)),
      schema(std::move(log_schema)),
      lists(schema.list_count()) {}

size_t Trajectory::steps() const {
  size_t count = lists.empty() ? 0 : StepsIn(0);
  for (size_t list = 1; list < lists.size(); ++list)
    count = std::min(count, StepsIn(list));
  return count;
}

std::string_view Trajectory::At(size_t list, size_t step) const {
  const size_t size = schema.list(list).byte_size();
  return std::string_view(lists[list]).substr(step * size, size);
}

absl::Status Trajectory::CheckEven() const {
  size_t longest = 0;
  for (size_t list = 0; list < lists.size(); ++list)
    longest = std::max(longest, StepsIn(list));
  std::vector<std::string> problems;
  for (size_t list = 0; list < lists.size(); ++list) {
    if (StepsIn(list) == longest) continue;
    problems.push_back(fmt::format("{} missing records. Expected {} got {}",
                                   list < schema.features.size()
                                       ? schema.list(list).name() + " has"
                                       : "reward is",
                                   longest, StepsIn(list)));
  }
  if (problems.empty()) return absl::OkStatus();
  return InvalidError("{}", Join(problems, "; "));
}

void Trajectory::MakeEven() {
  const size_t count = steps();
  for (size_t list = 0; list < lists.size(); ++list) {
    lists[list].resize(count * schema.list(list).byte_size());
  }
}

absl::Status Trajectory::SetFinalReward(ExactNumber value) {
  if (!schema.reward || schema.reward->element_count() != 1) {
    return InvalidError("a final reward needs a reward of one element");
  }
  if (!lists.back().empty())
    return InvalidError("a final reward cannot follow other rewards");
  if (schema.features.empty() || StepsIn(0) == 0)
    return InvalidError("a final reward needs a step");
  std::string rewards((StepsIn(0) - 1) * schema.reward->byte_size(), '\0');
  TOCO_RETURN_IF_ERROR(AppendNumber(*schema.reward, value, rewards));
  lists.back() = std::move(rewards);
  return absl::OkStatus();
}

std::string LogFault::Describe() const {
  std::string text = offset ? fmt::format("byte {}: ", *offset) : "";
  if (context)
    text += fmt::format("context '{}'{} ", *context, observation ? "," : ":");
  if (observation) text += fmt::format("observation {}: ", *observation);
  return text + cause;
}

absl::Status LogVisitor::CheckFinite(const TensorSpec& spec,
                                     std::string_view bytes,
                                     LogFault place) const {
  if (!non_finite || !spec.is_float()) return absl::OkStatus();
  for (size_t index = 0; index < spec.element_count(); ++index) {
    if (std::isfinite(NumberAt(spec, bytes, index))) continue;
    if (place.offset)
      *place.offset += index * (spec.byte_size() / spec.element_count());
    place.cause += fmt::format("{}[{}] is {}, not a finite number", spec.name(),
                               index, ElementText(spec, bytes, index));
    return non_finite(place);
  }
  return absl::OkStatus();
}

}  // namespace toco_log
