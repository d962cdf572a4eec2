#include "libtoco_log/model/model.h"

#include <algorithm>

#include "libtoco_log/src/model/ports.h"

namespace toco_log {

std::optional<std::string_view> Node::Find(std::string_view attribute) const {
  const auto found =
      std::ranges::lower_bound(attributes, attribute, {}, &Attribute::name);
  if (found == attributes.end() || found->name != attribute)
    return std::nullopt;
  return found->value;
}

size_t CountOperators(const Model& model) {
  size_t count = 0;
  for (const Subgraph& subgraph : model.subgraphs) {
    count += subgraph.operators.size();
  }
  return count;
}

std::string_view OperatorName(const Subgraph& subgraph, size_t index) {
  if (index < subgraph.nodes.size()) return subgraph.nodes[index].name;
  const Indices& outputs = subgraph.operators[index].outputs;
  if (outputs.empty() || outputs.front() == kOmittedTensor) return "";
  return subgraph.tensors[outputs.front()].name;
}

bool IsGraph(const Model& model) {
  switch (model.format) {
    case ModelFormat::kGraphDef:
    case ModelFormat::kSavedModel:
    case ModelFormat::kMetaGraph:
      return true;
    case ModelFormat::kTflite:
      break;
  }
  return false;
}

bool IsGraphFormat(std::string_view name) {
  return name == ModelFormatName(ModelFormat::kGraphDef) ||
         name == ModelFormatName(ModelFormat::kSavedModel) ||
         name == ModelFormatName(ModelFormat::kMetaGraph);
}

std::vector<Signature> EntryPoints(const Model& model) {
  if (!model.signatures.empty() || model.subgraphs.empty())
    return model.signatures;
  return {MainSignature(model)};
}

std::string_view ModelFormatName(ModelFormat format) {
  switch (format) {
    case ModelFormat::kGraphDef:
      return "graphdef";
    case ModelFormat::kSavedModel:
      return "saved_model";
    case ModelFormat::kMetaGraph:
      return "meta_graph";
    case ModelFormat::kTflite:
      break;
  }
  return "tflite";
}

std::string_view OpKindName(OpKind kind) {
  switch (kind) {
    case OpKind::kSelect:
      return "select";
    case OpKind::kCustom:
      return "custom";
    case OpKind::kBuiltIn:
      break;
  }
  return "built_in";
}

std::optional<OpKind> OpKindNamed(std::string_view name) {
  using enum OpKind;
  for (const OpKind kind : {kBuiltIn, kSelect, kCustom}) {
    if (OpKindName(kind) == name) return kind;
  }
  return std::nullopt;
}

std::string_view OpKindLabel(OpKind kind) {
  return kind == OpKind::kBuiltIn ? "built-in" : OpKindName(kind);
}

uint64_t BytesByShape(const Tensor& tensor) {
  if (!tensor.shape) return 0;
  const uint64_t count = ElementCount(*tensor.shape).value_or(0);
  const uint64_t bits =
      std::min(count, UINT64_MAX >> 8U) * ElementBits(tensor.type);
  return (bits + 7) / 8;
}

}  // namespace toco_log
