#include "libtoco_log/src/training/policy/tflite_backend.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <system_error>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/training/policy/evaluator/make_plan.h"

namespace toco_log {
namespace {

using evaluator::Plan;
using PlanPorts = std::vector<const Plan::Port*>;

absl::StatusOr<const Plan::Port*> FindPlanPort(
    const std::vector<Plan::Port>& ports, std::string_view noun,
    const TensorSpec& spec) {
  const auto port = std::ranges::find_if(ports, [&](const Plan::Port& other) {
    const PortName name = SplitPortName(other.name);
    return name.op == spec.name() && name.port == spec.port();
  });
  if (port == ports.end()) {
    std::vector<std::string_view> names;
    std::ranges::transform(
        ports, std::back_inserter(names),
        [](const Plan::Port& other) -> std::string_view { return other.name; });
    return InvalidError("the model has no {} '{}:{}', only {}", noun,
                        spec.name(), spec.port(),
                        names.empty() ? "constants" : Join(names, ", "));
  }
  const evaluator::Value& value = port->value;
  if (value.type == spec.type() && FitsElements(spec, value.shape))
    return &*port;
  return InvalidError("{}: the model has {} [{}], not {}", spec.name(),
                      ElementTypeName(value.type), Join(value.shape, ","),
                      spec.Describe());
}

absl::StatusOr<PlanPorts> FindPlanPorts(const std::vector<Plan::Port>& ports,
                                        std::string_view noun,
                                        const std::vector<TensorSpec>& specs) {
  PlanPorts found;
  for (const TensorSpec& spec : specs) {
    TOCO_ASSIGN_OR_RETURN(found.emplace_back(),
                          FindPlanPort(ports, noun, spec));
  }
  return found;
}

class BoundPlan : public BoundModel {
 public:
  BoundPlan(const Plan& plan, const PlanPorts& inputs, const PlanPorts& outputs)
      : runner_(plan) {
    for (const Plan::Port* port : inputs)
      inputs_.emplace_back(runner_.Input(*port), port->value.bytes());
    for (const Plan::Port* port : outputs)
      outputs_.push_back(runner_.Output(*port));
  }

  std::span<char> Input(size_t index) override { return inputs_[index]; }
  std::string_view Output(size_t index) const override {
    return outputs_[index];
  }
  void SetSeed(uint64_t seed) override { runner_.SetSeed(seed); }
  absl::Status Run() override { return runner_.Run(); }

 private:
  evaluator::PlanRunner runner_;
  std::vector<std::span<char>> inputs_;
  std::vector<std::string_view> outputs_;
};

}  // namespace

std::optional<std::string> FindTflite(const std::string& folder) {
  const auto path = std::filesystem::path(folder) / "model.tflite";
  // A dangling link counts, so that it is reported as unreadable.
  std::error_code ignored;
  if (folder.empty() || !exists(symlink_status(path, ignored)))
    return std::nullopt;
  return path.string();
}

absl::StatusOr<Plan> LoadPlan(const std::string& path,
                              const std::vector<LoggedFeatureSpec>& outputs) {
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded, LoadModel(path));
  TOCO_ASSIGN_OR_RETURN(Plan plan,
                        WithContext(path, evaluator::MakePlan(loaded)));
  for (size_t index = 0; const LoggedFeatureSpec& output : outputs) {
    TOCO_RETURN_IF_ERROR(WithContext(
        fmt::format("{}: entry {} ({})", path, index++, output.key()),
        FindPlanPort(plan.outputs, "output", output.spec).status()));
  }
  return plan;
}

PortName SplitPortName(std::string_view name) {
  const size_t colon = name.rfind(':');
  if (colon == std::string_view::npos) return {name};
  const std::optional<int> port = ParseNumber<int>(name.substr(colon + 1));
  return port ? PortName{name.substr(0, colon), *port} : PortName{name};
}

bool PlanHasOperation(const Plan& plan, std::string_view name) {
  const auto is_named = [name](const Plan::Port& port) {
    return SplitPortName(port.name).op == name;
  };
  return std::ranges::any_of(plan.inputs, is_named) ||
         std::ranges::any_of(plan.outputs, is_named);
}

bool FitsElements(const TensorSpec& spec, const Shape& shape) {
  std::vector<int64_t> given = spec.shape();
  std::vector<int64_t> wanted(shape.begin(), shape.end());
  std::erase(given, 1);
  std::erase(wanted, 1);
  return ElementCount(shape) == spec.element_count() &&
         (given == wanted || given.size() == 1 || wanted.size() == 1);
}

absl::StatusOr<std::unique_ptr<BoundModel>> BindPlan(
    const Plan& plan, const std::vector<TensorSpec>& inputs,
    const std::vector<TensorSpec>& outputs) {
  TOCO_ASSIGN_OR_RETURN(const PlanPorts fed,
                        FindPlanPorts(plan.inputs, "input", inputs));
  TOCO_ASSIGN_OR_RETURN(const PlanPorts fetched,
                        FindPlanPorts(plan.outputs, "output", outputs));
  std::vector<std::string_view> unfed;
  for (const Plan::Port& port : plan.inputs) {
    if (port.is_read && std::ranges::count(fed, &port) == 0)
      unfed.emplace_back(port.name);
  }
  if (!unfed.empty())
    return InvalidError("no value is given for {}", Join(unfed, ", "));
  return std::make_unique<BoundPlan>(plan, fed, fetched);
}

}  // namespace toco_log
