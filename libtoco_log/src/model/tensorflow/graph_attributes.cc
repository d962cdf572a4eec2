#include "libtoco_log/src/model/tensorflow/graph_attributes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/tensor/tensor_proto.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

// Attributes with this prefix are internal to TensorFlow.
constexpr char kPrivatePrefix = '_';

std::string ToText(const std::string& bytes) {
  constexpr size_t kMaxBytes = 256;
  return bytes.size() <= kMaxBytes ? ToValidUtf8(bytes)
                                   : "sha256:" + Sha256Hex(Bytes(bytes));
}

std::string ToText(const tf::TensorShape& source) {
  const std::optional<Shape> shape = ToShape(source);
  return shape ? fmt::format("[{}]", Join(*shape, ",")) : "None";
}

std::string_view TypeText(int code) {
  return ElementTypeName(ElementTypeFromTensorFlow(code));
}

std::string ToText(const tf::AttrValue::List& list) {
  // Only one of the lists has entries.
  std::string text =
      fmt::format("{}{}{}", Join(list.i(), ","), JoinFormatted(list.f(), ","),
                  JoinFormatted(list.b(), ","));
  std::string_view separator;
  const auto add = [&](std::string_view item) {
    text.append(std::exchange(separator, ",")).append(item);
  };
  for (const std::string& bytes : list.s()) add(ToText(bytes));
  for (const int type : list.type()) add(TypeText(type));
  for (const tf::TensorShape& shape : list.shape()) add(ToText(shape));
  return text;
}

std::optional<std::string> ToText(const tf::AttrValue& value) {
  switch (value.value_case()) {
    case tf::AttrValue::kList:
      return ToText(value.list());
    case tf::AttrValue::kS:
      return ToText(value.s());
    case tf::AttrValue::kI:
      return std::to_string(value.i());
    case tf::AttrValue::kF:
      return fmt::format("{}", value.f());
    case tf::AttrValue::kB:
      return value.b() ? "true" : "false";
    case tf::AttrValue::kType:
      return std::string(TypeText(value.type()));
    case tf::AttrValue::kShape:
      return ToText(value.shape());
    default:
      return std::nullopt;
  }
}

std::vector<OpDefinition::Argument> ToArguments(
    const google::protobuf::RepeatedPtrField<tf::OpDef::Argument>& list) {
  std::vector<OpDefinition::Argument> arguments;
  for (const tf::OpDef::Argument& argument : list) {
    arguments.push_back(
        {.name = argument.name(),
         .type = std::string(TypeText(argument.type())),
         .type_attribute = argument.type_attr() + argument.type_list_attr(),
         .count_attribute = argument.number_attr()});
  }
  return arguments;
}

}  // namespace

const tf::AttrValue& FindAttr(const AttrList& attrs, std::string_view name) {
  for (const tf::Attr& attr : attrs) {
    if (attr.key() == name) return attr.value();
  }
  return tf::AttrValue::default_instance();
}

std::optional<Shape> ToShape(const tf::TensorShape& shape) {
  if (shape.unknown_rank()) return std::nullopt;
  Shape sizes;
  for (const tf::TensorShape::Dim& dim : shape.dim()) {
    // Grappler numbers its symbolic sizes from -2 down.
    sizes.push_back(std::max<int64_t>(dim.size(), -1));
  }
  return sizes;
}

void SetType(ElementType type, Tensor& tensor) {
  tensor.type = type;
  tensor.type_code = TensorFlowTypeCode(type);
}

void SetType(tf::DataType type, Tensor& tensor) {
  SetType(ElementTypeFromTensorFlow(type), tensor);
}

Node ToNode(const tf::Node& node, const OpDefinition* definition) {
  std::vector<Attribute> attributes;
  for (const tf::Attr& attr : node.attr()) {
    if (attr.key().empty() || attr.key().front() == kPrivatePrefix) continue;
    if (std::optional<std::string> value = ToText(attr.value())) {
      attributes.push_back({ToValidUtf8(attr.key()), *std::move(value)});
    }
  }
  if (definition != nullptr)
    std::ranges::copy(definition->defaults, std::back_inserter(attributes));
  // The node's own value sorts before the default, so it is kept.
  std::ranges::stable_sort(attributes, {}, &Attribute::name);
  const auto repeats = std::ranges::unique(attributes, {}, &Attribute::name);
  attributes.erase(repeats.begin(), repeats.end());
  return {ToValidUtf8(node.name()), std::move(attributes)};
}

OpDefinition ToDefinition(const tf::OpDef& op) {
  return {.inputs = ToArguments(op.input_arg()),
          .outputs = ToArguments(op.output_arg())};
}

std::vector<std::string_view> NamedFunctions(const tf::Node& node) {
  std::vector<const tf::Attr*> attrs;
  const auto collect = [&](const AttrList& list) {
    const auto first = std::ssize(attrs);
    for (const tf::Attr& attr : list) {
      if (!attr.key().starts_with(kPrivatePrefix) &&
          (attr.value().has_func() || attr.value().list().func_size() > 0)) {
        attrs.push_back(&attr);
      }
    }
    std::ranges::sort(attrs.begin() + first, attrs.end(), {}, &tf::Attr::key);
  };
  std::vector<std::string_view> names;
  // A function's attributes may name more functions, which extends `attrs`.
  const auto add = [&](const tf::FunctionReference& function) {
    if (!function.name().empty()) names.emplace_back(function.name());
    collect(function.attr());
  };
  collect(node.attr());
  for (size_t next = 0; next < attrs.size();) {
    const tf::AttrValue& value = attrs[next++]->value();
    add(value.func());
    std::ranges::for_each(value.list().func(), add);
  }
  return names;
}

std::optional<std::vector<double>> SmallValues(const tf::Tensor& tensor) {
  const std::optional<Shape> shape = ToShape(tensor.tensor_shape());
  const auto count = shape ? ElementCount(*shape) : std::nullopt;
  if (!count || *count > kMaxSmallConstantValues) return std::nullopt;
  const absl::StatusOr<ProtoValues> stored = ValuesOfProto(tensor);
  if (!stored.ok()) return std::nullopt;
  std::vector<double> values =
      RealsOf(stored->type, stored->elements, *count - stored->repeats);
  values.resize(*count, values.empty() ? 0 : values.back());
  return values;
}

}  // namespace toco_log
