#include "libtoco_log/src/model/tensorflow/subgraph_builder.h"

#include <algorithm>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/tensorflow/graph_attributes.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

constexpr std::string_view kOutputShapes = "_output_shapes";

bool IsOperator(std::string_view op) {
  return op != "Const" && op != "Placeholder" && op != "NoOp";
}

bool IsVariable(std::string_view op) {
  return op == "VarHandleOp" || op == "VariableV2" || op == "Variable";
}

// The ops whose attribute `shape` is the shape of their output.
bool HasShapeOfOutput(std::string_view op) {
  return op.starts_with("Placeholder") || op == "EnsureShape" ||
         op == "VariableV2" || op == "Variable";
}

std::optional<uint32_t> ParseIndex(std::string_view text) {
  return text.empty() ? 0 : ParseNumber<uint32_t>(text);
}

}  // namespace

SubgraphBuilder::SubgraphBuilder(const GraphScope& scope, GraphContext& context)
    : scope_(scope), context_(context), outputs_(scope.nodes().size()) {}

absl::Status SubgraphBuilder::AddArguments(const tf::Function& function) {
  const auto& shapes =
      FindAttr(function.attr(), "_input_shapes").list().shape();
  for (const tf::OpDef::Argument& argument : function.signature().input_arg()) {
    TOCO_RETURN_IF_ERROR(context_.budget.Spend(sizeof(Tensor)));
    const auto index = static_cast<int32_t>(subgraph_.tensors.size());
    Tensor& tensor = subgraph_.tensors.emplace_back();
    tensor.name = ToValidUtf8(argument.name());
    SetType(argument.type(), tensor);
    if (index < shapes.size()) tensor.shape = ToShape(shapes[index]);
    arguments_.emplace(argument.name(), index);
    subgraph_.inputs.push_back(index);
  }
  for (const tf::Function::ArgumentAttrs& entry : function.arg_attr()) {
    const auto& own = FindAttr(entry.value().attr(), kOutputShapes).list();
    if (entry.key() < subgraph_.tensors.size() && own.shape_size() == 1) {
      subgraph_.tensors[entry.key()].shape = ToShape(own.shape(0));
    }
  }
  return absl::OkStatus();
}

absl::Status SubgraphBuilder::AddNodes(const std::vector<bool>& needed) {
  // Inputs come second, since a node may use one that is later in the file.
  for (const auto add :
       {&SubgraphBuilder::AddOperator, &SubgraphBuilder::AddInputs}) {
    for (int index = 0; index < scope_.nodes().size(); ++index) {
      if (!needed[index]) continue;
      if (const absl::Status status = (this->*add)(index); !status.ok())
        return WithContext("node '" + scope_.nodes()[index].name() + "'",
                           status);
    }
  }
  for (const Outputs& outputs : outputs_) {
    if (outputs.operator_index) subgraph_.nodes.push_back(outputs.node);
  }
  return absl::OkStatus();
}

absl::Status SubgraphBuilder::AddOperator(int index) {
  const tf::Node& source = scope_.nodes()[index];
  TOCO_RETURN_IF_ERROR(AddOutputs(index));
  if (!IsOperator(source.op())) return absl::OkStatus();

  std::vector<OpType>& types = context_.model.op_types;
  // A function's name is private to the model, and is not an op.
  const std::string_view name = context_.library.IsOnlyFunction(source.op())
                                    ? std::string_view("PartitionedCall")
                                    : source.op();
  const auto [type, is_new] =
      context_.op_type_by_name.emplace(name, types.size());
  if (is_new) types.emplace_back().name = ToValidUtf8(name);

  Outputs& outputs = outputs_[index];
  outputs.operator_index = subgraph_.operators.size();
  Operator& op = subgraph_.operators.emplace_back();
  op.type = type->second;
  for (int32_t port = 0; port < outputs.count; ++port) {
    op.outputs.push_back(outputs.first + port);
  }
  TOCO_ASSIGN_OR_RETURN(op.called_subgraphs, context_.library.Call(source));
  // Charges for each input and output once per called function.
  TOCO_RETURN_IF_ERROR(
      context_.budget.Spend(sizeof(Operator) * op.called_subgraphs.size() *
                            (source.input_size() + op.outputs.size())));

  if (IsVariable(source.op())) {
    Tensor& variable = context_.model.variables.emplace_back();
    variable.name = outputs.node.name;
    variable.shape = ToShape(FindAttr(source.attr(), "shape").shape());
    SetType(FindAttr(source.attr(), "dtype").type(), variable);
  }
  return absl::OkStatus();
}

absl::Status SubgraphBuilder::AddInputs(int index) {
  const std::optional<size_t> op = outputs_[index].operator_index;
  for (const std::string& input : scope_.nodes()[index].input()) {
    const NodeReference reference(input);
    if (reference.is_control &&
        (scope_.Find(reference.node) || arguments_.contains(reference.node))) {
      continue;
    }
    TOCO_ASSIGN_OR_RETURN(const int32_t tensor, Resolve(input));
    if (op) subgraph_.operators[*op].inputs.push_back(tensor);
  }
  return absl::OkStatus();
}

absl::StatusOr<int32_t> SubgraphBuilder::Resolve(std::string_view name) {
  const NodeReference reference(name);
  const std::optional<int> index = scope_.Find(reference.node);
  const auto argument = arguments_.find(reference.node);
  int32_t tensor = 0;
  // In a function, a node's output is always named in three parts.
  if (argument != arguments_.end() && (!index || reference.output.empty())) {
    tensor = argument->second;
  } else if (!index) {
    return DamageError(
        "the graph is cut short or damaged: it lacks the node '{}'",
        reference.node);
  } else {
    TOCO_RETURN_IF_ERROR(AddOutputs(*index));
    if (const std::optional<int32_t> port =
            FindOutputIndex(*index, reference.output)) {
      tensor = outputs_[*index].first + *port;
    } else {
      const auto [entry, is_new] = undeclared_outputs_.emplace(
          std::pair(*index, reference.output), subgraph_.tensors.size());
      tensor = entry->second;
      if (is_new) subgraph_.tensors.emplace_back().name = ToValidUtf8(name);
      if (const auto op = outputs_[*index].operator_index; is_new && op) {
        subgraph_.operators[*op].outputs.push_back(tensor);
      }
    }
  }
  TOCO_RETURN_IF_ERROR(context_.budget.SpendOn(subgraph_.tensors[tensor]));
  return tensor;
}

std::optional<int32_t> SubgraphBuilder::FindOutputIndex(
    int index, std::string_view output) {
  const Outputs& outputs = outputs_[index];
  const auto if_it_exists =
      [&](uint64_t first, std::string_view number) -> std::optional<int32_t> {
    const std::optional<uint32_t> offset = ParseIndex(number);
    if (!offset || std::cmp_greater_equal(first + *offset, outputs.count))
      return std::nullopt;
    return static_cast<int32_t>(first + *offset);
  };
  if (ParseIndex(output)) return if_it_exists(0, output);

  const auto [name, number] = SplitOnce(output, ':');
  const OpDefinition* definition =
      context_.library.Definition(scope_.nodes()[index].op());
  if (definition == nullptr) {
    return outputs.count == 1 ? if_it_exists(0, number) : std::nullopt;
  }
  uint64_t first = 0;
  for (const OpDefinition::Argument& argument : definition->outputs) {
    if (argument.name == name) return if_it_exists(first, number);
    first += CountTensors(argument, outputs.node);
    // Without this charge, a long definition with many uses takes quadratic
    // time.
    if (!context_.budget.Spend(1).ok()) break;
  }
  return std::nullopt;
}

absl::Status SubgraphBuilder::AddOutputs(int index) {
  Outputs& outputs = outputs_[index];
  if (outputs.first >= 0) return absl::OkStatus();
  const tf::Node& source = scope_.nodes()[index];
  const OpDefinition* definition = context_.library.Definition(source.op());
  outputs.first = static_cast<int32_t>(subgraph_.tensors.size());
  outputs.node = ToNode(source, definition);

  const Node& node = outputs.node;
  if (definition == nullptr) {
    const tf::AttrValue& shapes = FindAttr(source.attr(), kOutputShapes);
    const int count = shapes.has_list() ? shapes.list().shape_size() : 1;
    const auto type = node.Find("dtype").value_or(node.Find("T").value_or(""));
    TOCO_RETURN_IF_ERROR(AddTensors(count, count == 1 ? type : "", outputs));
  } else {
    for (const OpDefinition::Argument& argument : definition->outputs) {
      TOCO_RETURN_IF_ERROR(AddTensors(
          CountTensors(argument, node),
          node.Find(argument.type_attribute).value_or(argument.type), outputs));
    }
  }
  DescribeOutputs(source, outputs);
  for (int32_t port = 0; port < outputs.count; ++port) {
    TOCO_RETURN_IF_ERROR(
        context_.budget.SpendOn(subgraph_.tensors[outputs.first + port]));
  }
  return absl::OkStatus();
}

// `types` has one name for all of the tensors, or one for each.
absl::Status SubgraphBuilder::AddTensors(size_t count, std::string_view types,
                                         Outputs& outputs) {
  const std::string& name = outputs.node.name;
  TOCO_RETURN_IF_ERROR(
      context_.budget.Spend((count + 1) * (sizeof(Tensor) + name.size())));
  for (size_t left = count; left > 0; --left, ++outputs.count) {
    Tensor& tensor = subgraph_.tensors.emplace_back();
    tensor.name =
        outputs.count == 0 ? name : fmt::format("{}:{}", name, outputs.count);
    const auto [type, rest] = SplitOnce(types, ',');
    SetType(ElementTypeFromName(type), tensor);
    if (!rest.empty()) types = rest;
  }
  return absl::OkStatus();
}

void SubgraphBuilder::DescribeOutputs(const tf::Node& source,
                                      const Outputs& outputs) {
  if (outputs.count == 0) return;
  const auto& shapes = FindAttr(source.attr(), kOutputShapes).list().shape();
  for (int port = 0; port < std::min(outputs.count, shapes.size()); ++port) {
    subgraph_.tensors[outputs.first + port].shape = ToShape(shapes[port]);
  }
  Tensor& first = subgraph_.tensors[outputs.first];
  if (const tf::AttrValue& shape = FindAttr(source.attr(), "shape");
      !first.shape && shape.has_shape() && HasShapeOfOutput(source.op())) {
    first.shape = ToShape(shape.shape());
  }

  const tf::AttrValue& value = FindAttr(source.attr(), "value");
  if (source.op() != "Const" || !value.has_tensor()) return;
  const tf::Tensor& constant = value.tensor();
  SetType(constant.dtype(), first);
  first.shape = ToShape(constant.tensor_shape());
  std::vector<Buffer>& buffers = context_.model.buffers;
  first.buffer = buffers.size();
  buffers.push_back(
      {.offset = constant.source_offset(), .size = constant.source_size()});
  if (auto values = SmallValues(constant)) {
    subgraph_.small_constants.emplace(outputs.first, *std::move(values));
  }
}

}  // namespace toco_log
