#include "libtoco_log/src/training/policy/evaluator/make_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/constant.h"
#include "libtoco_log/src/training/policy/evaluator/kernel.h"
#include "libtoco_log/src/training/policy/evaluator/numbers.h"

namespace toco_log::evaluator {
namespace {

// The limit for inputs, and for outputs. Each is looked up by name among the
// others.
constexpr size_t kMaxPorts = 4096;

// Null if there is none.
const Kernel* FindKernel(const OpType& type) {
  if (type.kind != OpKind::kBuiltIn) return nullptr;
  for (const std::span<const Kernel> table :
       {BinaryKernels(), UnaryKernels(), ShapeKernels(), SliceKernels(),
        PartKernels(), LayerKernels(), GatherKernels(), ReductionKernels(),
        RandomKernels()}) {
    const auto found = std::ranges::find(table, type.name, &Kernel::op_name);
    if (found != table.end()) return &*found;
  }
  return nullptr;
}

absl::Status CheckStorage(const Tensor& tensor) {
  if (!IsValueType(tensor.type)) return TypeRefusal(tensor.type);
  if (tensor.quantization && !IsFloat(tensor.type))
    return Refusal(
        fmt::format("on quantized {}", ElementTypeName(tensor.type)));
  if (tensor.sparsity) return Refusal("on a sparse tensor");
  if (tensor.is_variable) return Refusal("on a variable");
  if (tensor.stored_shape.size() > kMaxRank)
    return Refusal(fmt::format("on more than {} dimensions", kMaxRank));
  return absl::OkStatus();
}

class Planner {
 public:
  Planner(const LoadedModel& loaded, size_t subgraph_index)
      : model_(loaded.model),
        subgraph_index_(subgraph_index),
        subgraph_(model_.subgraphs[subgraph_index]),
        read_constant_(MakeTfliteConstantReader(loaded)),
        values_(subgraph_.tensors.size()),
        is_read_(subgraph_.tensors.size()) {
    for (const OpType& type : model_.op_types)
      kernels_.push_back(FindKernel(type));
  }

  absl::StatusOr<Plan> Run() && {
    if (std::max(subgraph_.inputs.size(), subgraph_.outputs.size()) > kMaxPorts)
      return LimitError("the model has over {} inputs or outputs", kMaxPorts);
    for (const int32_t tensor : subgraph_.inputs)
      Record("an input", "an input", AddInput(tensor));
    plan_.input_bytes = plan_.arena_bytes;
    for (uint32_t index = 0; index < subgraph_.operators.size(); ++index)
      AddOperatorOrRecord(index);
    for (const int32_t tensor : subgraph_.outputs)
      Record("an output", "an output", AddOutput(tensor));
    if (!refusals_.empty()) {
      return absl::UnimplementedError("the evaluator does not run " +
                                      Join(refusals_, "; "));
    }
    TOCO_RETURN_IF_ERROR(first_fault_);
    for (size_t index = 0; index < plan_.inputs.size(); ++index)
      plan_.inputs[index].is_read = is_read_[subgraph_.inputs[index]];
    return std::move(plan_);
  }

 private:
  // Planning goes on after an error, to find all refusals. Other errors may
  // only follow from the first one.
  void Record(std::string_view subject, std::string_view place,
              const absl::Status& status) {
    if (absl::IsUnimplemented(status)) {
      refusals_.insert(fmt::format("{} {}", subject, MessageOf(status)));
    } else {
      first_fault_.Update(WithContext(place, status));
    }
  }

  absl::Status Define(int32_t tensor, Value value) {
    if (values_[tensor])
      return DamageError("tensor {} is written twice", tensor);
    values_[tensor] = std::move(value);
    return absl::OkStatus();
  }

  // Gives a tensor memory of its stored shape, which no step writes.
  absl::Status Reserve(int32_t index) {
    const Tensor& tensor = subgraph_.tensors[index];
    TOCO_RETURN_IF_ERROR(CheckStorage(tensor));
    TOCO_ASSIGN_OR_RETURN(Value value,
                          builder_.Allocate(tensor.type, tensor.stored_shape,
                                            /*is_constant=*/false));
    return Define(index, std::move(value));
  }

  absl::StatusOr<Value> Read(int32_t index) {
    is_read_[index] = true;
    if (values_[index]) return *values_[index];
    const Tensor& tensor = subgraph_.tensors[index];
    TOCO_RETURN_IF_ERROR(CheckStorage(tensor));
    std::string_view elements;
    if (tensor.buffer) {
      TOCO_ASSIGN_OR_RETURN(
          const Constant constant,
          WithContext(fmt::format("tensor {}", index),
                      read_constant_(subgraph_index_, index)));
      elements = constant.elements.view();
    } else if (ElementCount(tensor.stored_shape) != 0) {
      return DamageError("tensor {} is read before it is written", index);
    }
    TOCO_ASSIGN_OR_RETURN(
        values_[index],
        builder_.AddConstant(tensor.type, tensor.stored_shape, elements));
    return *values_[index];
  }

  absl::Status AddInput(int32_t tensor) {
    TOCO_RETURN_IF_ERROR(Reserve(tensor));
    plan_.inputs.push_back({subgraph_.tensors[tensor].name, *values_[tensor]});
    return absl::OkStatus();
  }

  absl::Status AddOutput(int32_t tensor) {
    TOCO_ASSIGN_OR_RETURN(Value value, Read(tensor));
    plan_.outputs.push_back({subgraph_.tensors[tensor].name, std::move(value)});
    return absl::OkStatus();
  }

  absl::Status ReadInputs(const Kernel& kernel, OpContext& op) {
    std::span<const int32_t> inputs = op.source.inputs;
    while (!inputs.empty() && inputs.back() == kOmittedTensor)
      inputs = inputs.first(inputs.size() - 1);
    if (inputs.size() < kernel.min_inputs ||
        inputs.size() > kernel.max_inputs || op.source.outputs.empty() ||
        std::ranges::count(inputs, kOmittedTensor) > 0 ||
        std::ranges::count(op.source.outputs, kOmittedTensor) > 0)
      return DamageError("it has the wrong number of inputs or outputs");
    for (const int32_t tensor : op.source.outputs)
      TOCO_RETURN_IF_ERROR(CheckStorage(subgraph_.tensors[tensor]));
    for (const int32_t tensor : inputs) {
      TOCO_ASSIGN_OR_RETURN(op.inputs.emplace_back(), Read(tensor));
    }
    return absl::OkStatus();
  }

  absl::Status AddOperator(const Kernel& kernel, const Operator& source) {
    if (source.FindOption<std::string>("unknown_fields") != nullptr)
      return Refusal("with an option that is too new");
    OpContext op = {builder_, subgraph_, source};
    TOCO_RETURN_IF_ERROR(ReadInputs(kernel, op));
    TOCO_RETURN_IF_ERROR(kernel.plan(op));
    if (op.outputs.size() != source.outputs.size())
      return DamageError("it has the wrong number of outputs");
    for (size_t index = 0; index < op.outputs.size(); ++index) {
      if (op.outputs[index].type != op.OutputType(index)) {
        return DamageError("it gives {}, but its output is {}",
                           ElementTypeName(op.outputs[index].type),
                           ElementTypeName(op.OutputType(index)));
      }
      TOCO_RETURN_IF_ERROR(Define(source.outputs[index], op.outputs[index]));
    }
    return absl::OkStatus();
  }

  void AddOperatorOrRecord(uint32_t index) {
    const Operator& source = subgraph_.operators[index];
    const OpType& type = model_.op_types[source.type];
    if (const Kernel* kernel = kernels_[source.type]) {
      builder_.StartOperator(index, kernel->op_name);
      const absl::Status status = AddOperator(*kernel, source);
      if (status.ok()) return;
      Record(type.name, fmt::format("operator {} ({})", index, type.name),
             status);
    } else if (type.kind == OpKind::kBuiltIn) {
      refusals_.insert(type.name);
    } else {
      refusals_.insert(
          fmt::format("the {} op {}", OpKindLabel(type.kind), type.name));
    }
    // Stand-ins let the operators that follow be checked too.
    for (const int32_t tensor : source.outputs) {
      if (tensor != kOmittedTensor) Reserve(tensor).IgnoreError();
    }
  }

  const Model& model_;
  size_t subgraph_index_;
  const Subgraph& subgraph_;
  ConstantReader read_constant_;
  std::vector<const Kernel*>
      kernels_;  // The kernel of each of Model::op_types.
  // These two have an entry for each tensor.
  std::vector<std::optional<Value>> values_;
  std::vector<bool> is_read_;
  Plan plan_;
  PlanBuilder builder_{plan_};
  std::set<std::string> refusals_;
  absl::Status first_fault_;
};

}  // namespace

absl::StatusOr<Plan> MakePlan(const LoadedModel& loaded) {
  const Model& model = loaded.model;
  if (IsGraph(model)) return InvalidError("a graph, not a .tflite model");
  const auto action =
      std::ranges::find(model.signatures, "action", &Signature::key);
  return Planner(loaded,
                 action == model.signatures.end() ? 0 : action->subgraph)
      .Run();
}

}  // namespace toco_log::evaluator
