#include "libtoco_log/conversion/op_signature.h"

#include <fmt/format.h>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/model/ops/op_tables.h"

namespace toco_log {
namespace {

constexpr std::string_view kNone = "None";
constexpr std::string_view kSeparator = "::";

void AppendShape(const std::optional<Shape>& shape, std::string& text) {
  if (!shape) {
    text += kNone;
    return;
  }
  text += '[';
  for (const int64_t size : *shape) {
    if (text.back() != '[') text += ',';
    AppendInteger(size, text);
  }
  text += ']';
}

void AppendTensors(const Indices& indices, const Subgraph& subgraph,
                   std::string& text) {
  const Tensor omitted;
  for (const int32_t index : indices) {
    const Tensor& tensor =
        index == kOmittedTensor ? omitted : subgraph.tensors[index];
    AppendShape(tensor.shape, text);
    text.append(kSeparator).append(TypeText(tensor.type)).append(kSeparator);
  }
}

}  // namespace

std::string OpName(const OpType& type, OpNaming naming) {
  if (naming == OpNaming::kSchema || type.kind == OpKind::kCustom) {
    return type.name;
  }
  if (type.kind == OpKind::kSelect) {
    return std::string(kSelectOpPrefix) + type.name;
  }
  return std::string(TocoOpName(type.name).value_or(type.name));
}

std::string_view TypeText(ElementType type) {
  if (type == ElementType::kUnknown) return kNone;
  if (type == ElementType::kFloat32) return "float";
  return ElementTypeName(type);
}

std::string ShapeText(const std::optional<Shape>& shape) {
  std::string text;
  AppendShape(shape, text);
  return text;
}

std::vector<std::string> GetOpNames(const Model& model, OpNaming naming) {
  std::vector<std::string> names;
  names.reserve(CountOperators(model));
  for (const Subgraph& subgraph : model.subgraphs) {
    for (const Operator& op : subgraph.operators) {
      names.push_back(OpName(model.op_types[op.type], naming));
    }
  }
  return names;
}

std::vector<std::string> GetOpSignatures(const Model& model, OpNaming naming) {
  std::vector<std::string> endings;
  endings.reserve(model.op_types.size());
  for (const OpType& type : model.op_types) {
    endings.push_back(fmt::format(
        "NAME:{}::VERSION:{}", OpName(type, naming),
        type.version ? std::to_string(*type.version) : std::string(kNone)));
  }

  std::vector<std::string> signatures;
  signatures.reserve(CountOperators(model));
  std::string text;  // Reused, so that each signature is allocated once.
  for (const Subgraph& subgraph : model.subgraphs) {
    for (const Operator& op : subgraph.operators) {
      text = "INPUT:";
      AppendTensors(op.inputs, subgraph, text);
      text += "OUTPUT:";
      AppendTensors(op.outputs, subgraph, text);
      text += endings[op.type];
      signatures.push_back(text);
    }
  }
  return signatures;
}

}  // namespace toco_log
