#include "libtoco_log/src/conversion/preflight/graph_rules.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numbers>

#include "libtoco_log/src/conversion/preflight/graph_liveness.h"

namespace toco_log {
namespace {

using Step = GraphWiring::Step;
using Value = GraphWiring::Value;

// Whether the converter inlines the step, or turns it into IF or WHILE.
bool IsControlFlow(const Step& step) {
  return (step.is_call && !step.IsAny({"Case", "StatelessCase"})) ||
         step.IsAny({"Enter", "Exit", "Merge", "Switch", "LoopCond",
                     "NextIteration", "IdentityN", "PlaceholderV2", "_Arg",
                     "_Retval"});
}

bool IsPlainWrite(const Step& step) {
  return step.IsAny({"AssignVariableOp", "AssignAddVariableOp",
                     "AssignSubVariableOp", "ResourceScatterAdd",
                     "ResourceScatterUpdate"});
}

// The converter turns each of these into LookupTableImportV2.
bool FillsTable(const Step& step) {
  return step.IsAny({"LookupTableImportV2", "InitializeTableV2",
                     "InitializeTableFromTextFileV2"});
}

bool IsPlainTableOp(const Step& step) {
  return FillsTable(step) ||
         step.IsAny({"HashTableV2", "LookupTableFindV2", "LookupTableSizeV2"});
}

bool IsPlainListOp(const Step& step) {
  return step.IsAny({"EmptyTensorList", "TensorListConcatV2",
                     "TensorListFromTensor", "TensorListGetItem",
                     "TensorListLength", "TensorListPushBack",
                     "TensorListReserve", "TensorListResize",
                     "TensorListSetItem", "TensorListStack"});
}

std::string Uses(const Step& step) {
  return fmt::format("the model uses {}", step.op);
}

std::string VariableObstacle(const Step& step) {
  return WritesVariable(step) && !IsPlainWrite(step) ? Uses(step) : "";
}

std::string TableObstacle(const Step& step) {
  if (step.op == "HashTableV2") {
    const std::string types =
        fmt::format("{} to {}", step.node->Find("key_dtype").value_or("?"),
                    step.node->Find("value_dtype").value_or("?"));
    if (types == "string to int64" || types == "int64 to string") return "";
    return "a table maps " + types;
  }
  const bool is_table_op = step.op.starts_with("LookupTable") ||
                           step.op.find("HashTable") != std::string_view::npos;
  return is_table_op && !IsPlainTableOp(step) ? Uses(step) : "";
}

bool IsScalarNear(const Value& value, double wanted) {
  return value.constant != nullptr && value.constant->size() == 1 &&
         std::abs(value.constant->front() - wanted) < 1e-3;
}

// If one operand of `step` is the constant `wanted`, the other; else null.
const Value* OtherOperand(const GraphWiring& graph, const Step* step,
                          double wanted) {
  if (step == nullptr) return nullptr;
  for (const size_t place : {0, 1}) {
    if (IsScalarNear(graph.Input(*step, place), wanted)) {
      return &graph.Input(*step, 1 - place);
    }
  }
  return nullptr;
}

// The one user of the result of `step`, if its op is among `ops`.
const Step* OnlyUser(const GraphWiring& graph, const Step* step,
                     std::initializer_list<std::string_view> ops) {
  if (step == nullptr || step->outputs.size() != 1) return nullptr;
  const GraphWiring::Ids& users = graph.values()[step->outputs[0]].consumers;
  if (users.size() != 1 || !graph.steps()[users[0]].IsAny(ops)) return nullptr;
  return &graph.steps()[users[0]];
}

}  // namespace

GraphRules::GraphRules(const GraphWiring& graph,
                       const std::vector<Traits>& traits,
                       const std::vector<const Step*>& steps)
    : graph_(graph), traits_(traits) {
  for (const Step* step : steps) {
    if (variable_obstacle_.empty())
      variable_obstacle_ = VariableObstacle(*step);
    if (table_obstacle_.empty()) table_obstacle_ = TableObstacle(*step);
    if (list_obstacle_.empty()) list_obstacle_ = ListObstacle(*step);
  }
}

std::optional<OpVerdict> GraphRules::Judge(const Step& step) const {
  if (IsControlFlow(step) || IsPartOfGelu(step)) return OpVerdict();
  if (IsPlainTableOp(step)) {
    if (table_obstacle_.empty()) return OpVerdict();
    return Unconverted(FillsTable(step) ? "LookupTableImportV2" : step.op,
                       table_obstacle_);
  }
  if (step.op == "EnsureShape" && !step.outputs.empty() &&
      !step.inputs.empty() && KeepsItsShape(step)) {
    return OpVerdict();
  }
  if (AddsAxisToDynamicSizes(step))
    return Unconverted(step.op, "a new axis beside two dynamic sizes");
  return IsPlainListOp(step) ? JudgeList(step) : JudgeVariable(step);
}

// The converter adds a slice's new axes with a Reshape, in which only one size
// can be dynamic. The built-in can add them itself, but only if the slice has
// no ellipsis, and no more indices than its input has axes.
bool GraphRules::AddsAxisToDynamicSizes(const Step& step) const {
  const auto is_set = [&](std::string_view mask) {
    return step.node->Find(mask).value_or("0") != "0";
  };
  if (step.op != "StridedSlice" || step.inputs.empty() ||
      !is_set("new_axis_mask"))
    return false;
  const Tensor& input = *graph_.Input(step, 0).tensor;
  const std::optional<Shape>& indices = graph_.Input(step, 1).tensor->shape;
  if (!input.shape ||
      std::popcount(DynamicAxes(input, traits_[step.inputs.front()])) < 2)
    return false;
  return is_set("ellipsis_mask") ||
         (indices && indices->size() == 1 &&
          indices->front() > std::ssize(*input.shape));
}

// Whether the converter knows that an EnsureShape has nothing to check.
bool GraphRules::KeepsItsShape(const Step& step) const {
  const size_t input = step.inputs.front();
  const std::optional<Shape>& shape = graph_.values()[input].tensor->shape;
  for (size_t axis = 0; shape && axis < shape->size(); ++axis) {
    if ((*shape)[axis] >= 0 && HasAxis(traits_[input].lost_sizes, axis))
      return false;
  }
  return shape == graph_.values()[step.outputs.front()].tensor->shape;
}

OpVerdict GraphRules::JudgeList(const Step& step) const {
  // An item of a list that was cut from a tensor becomes a Gather.
  const bool is_slicing =
      step.op == "TensorListFromTensor" ||
      (step.op == "TensorListGetItem" && !step.inputs.empty() &&
       !traits_[step.inputs.front()].built_list);
  if (is_slicing) return {};
  if (!list_obstacle_.empty()) return Unconverted(step.op, list_obstacle_);
  // Setting an item becomes two ops that not every type has.
  const std::string_view type = step.node->Find("element_dtype").value_or("");
  if (step.op != "TensorListSetItem" ||
      (type != "float16" && type != "float64")) {
    return {};
  }
  return {.select = {"ConcatV2", "Slice"},
          .reason = fmt::format("element_dtype={}", type)};
}

std::string GraphRules::ListObstacle(const Step& step) const {
  if (!step.op.starts_with("TensorList")) return "";
  if (!IsPlainListOp(step)) return Uses(step);
  if (!step.IsAny({"TensorListSetItem", "TensorListPushBack"})) return "";
  if (step.node->Find("element_dtype") == "string") {
    return "a list holds strings";
  }
  if (step.node->Find("resize_if_index_out_of_bounds") == "true") {
    return "a list grows";
  }
  if (!step.inputs.empty() && traits_[step.inputs.back()].dynamic) {
    return "a list's items have a dynamic size, such as the batch";
  }
  return "";
}

std::optional<OpVerdict> GraphRules::JudgeVariable(const Step& step) const {
  OpVerdict verdict = {.reason = variable_obstacle_};
  if (step.op == "VarHandleOp") {
    // The converter adds the op that gives it its first value.
    verdict.select = {"VarHandleOp", "AssignVariableOp"};
  } else if (step.op == "AssignVariableOp") {
    verdict.select = {"AssignVariableOp"};
  } else if (IsPlainWrite(step)) {
    verdict.select = {"AssignVariableOp", "ReadVariableOp"};
  } else if (step.IsAny({"ReadVariableOp", "ResourceGather"})) {
    verdict.select = {"ReadVariableOp"};
  } else {
    return std::nullopt;
  }
  const bool is_frozen = step.op == "ResourceGather" && !step.inputs.empty() &&
                         !traits_[step.inputs.front()].varies;
  return variable_obstacle_.empty() || is_frozen ? OpVerdict() : verdict;
}

// As (0.5 * x) * (1 + erf(x / sqrt(2))), or (0.5 * x) * erfc(-x / sqrt(2)).
bool GraphRules::IsPartOfGelu(const Step& step) const {
  if (!step.IsAny({"Erf", "Erfc"}) || step.node->Find("T") != "float32") {
    return false;
  }
  const Value& scaled = graph_.Input(step, 0);
  const Value* x = OtherOperand(graph_, graph_.ProducerIf(scaled, {"RealDiv"}),
                                std::numbers::sqrt2);
  if (x == nullptr) {
    x = OtherOperand(graph_, graph_.ProducerIf(scaled, {"Mul"}),
                     1 / std::numbers::sqrt2);
  }
  if (x == nullptr) return false;

  const Step* factor = &step;
  if (step.op == "Erfc") {
    const Step* negated = graph_.ProducerIf(*x, {"Neg"});
    if (negated == nullptr) return false;
    x = &graph_.Input(*negated, 0);
  } else {
    factor = OnlyUser(graph_, &step, {"Add", "AddV2"});
    if (OtherOperand(graph_, factor, 1) == nullptr) return false;
  }
  const Step* product = OnlyUser(graph_, factor, {"Mul"});
  if (product == nullptr) return false;
  const Step* half = graph_.ProducerIf(graph_.Input(*product, 0), {"Mul"});
  return OtherOperand(graph_, half, 0.5) == x;
}

}  // namespace toco_log
