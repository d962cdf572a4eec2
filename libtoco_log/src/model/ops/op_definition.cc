#include "libtoco_log/src/model/ops/op_definition.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/ops/table_lookup.h"

namespace toco_log {
namespace {

struct TensorFlowOpRow {
  std::string_view op;
  int select;
  int stateful;
  std::string_view inputs;
  std::string_view outputs;
  std::string_view defaults;

  constexpr std::string_view key() const { return op; }
};

constexpr auto kTensorFlowOps = std::to_array<TensorFlowOpRow>({
#include "libtoco_log/src/model/ops/tables/tensorflow_ops.inc"
});

// From "name:int32", "name:$T" or "name:$T*N", with spaces between.
std::vector<OpDefinition::Argument> ParseArguments(std::string_view list) {
  std::vector<OpDefinition::Argument> arguments;
  for (const std::string_view text : Split(list, ' ')) {
    const auto [name, rest] = SplitOnce(text, ':');
    const auto [type, count] = SplitOnce(rest, '*');
    OpDefinition::Argument& argument = arguments.emplace_back();
    argument.name = name;
    argument.count_attribute = count;
    if (type.starts_with('$')) {
      argument.type_attribute = type.substr(1);
    } else {
      argument.type = type;
    }
  }
  return arguments;
}

}  // namespace

std::optional<OpDefinition> FindOpDefinition(std::string_view op) {
  const TensorFlowOpRow* row = FindRow<kTensorFlowOps>(op);
  if (row == nullptr || row->outputs == "?") return std::nullopt;
  OpDefinition definition = {.inputs = ParseArguments(row->inputs),
                             .outputs = ParseArguments(row->outputs),
                             .is_stateful = row->stateful != 0};
  for (const std::string_view text : Split(row->defaults, ' ')) {
    const auto [name, value] = SplitOnce(text, '=');
    definition.defaults.push_back({std::string(name), std::string(value)});
  }
  return definition;
}

bool CanBeSelectOp(std::string_view op) {
  const TensorFlowOpRow* row = FindRow<kTensorFlowOps>(op);
  return row != nullptr && row->select != 0;
}

bool IsTensorFlowOp(std::string_view op) {
  return FindRow<kTensorFlowOps>(op) != nullptr;
}

size_t CountTensors(const OpDefinition::Argument& argument, const Node& node) {
  if (!argument.count_attribute.empty()) {
    const auto count = node.Find(argument.count_attribute);
    return ParseNumber<uint32_t>(count.value_or("")).value_or(0);
  }
  const auto types = node.Find(argument.type_attribute);
  if (!types) return 1;
  return types->empty() ? 0 : 1 + std::ranges::count(*types, ',');
}

std::vector<std::string_view> TensorFlowOpNames() {
  return ListOps<kTensorFlowOps>();
}

}  // namespace toco_log
