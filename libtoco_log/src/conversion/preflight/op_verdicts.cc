#include "libtoco_log/src/conversion/preflight/op_verdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/ops/table_lookup.h"

namespace toco_log {
namespace {

struct VerdictRow {
  std::string_view op;
  std::string_view types;
  std::string_view when;
  std::string_view select;
  std::string_view custom;

  constexpr std::string_view key() const { return op; }
  bool IsBuiltIn() const { return select.empty() && custom.empty(); }
};

constexpr auto kVerdicts = std::to_array<VerdictRow>({
#include "libtoco_log/src/conversion/preflight/tables/op_verdicts.inc"
});

// A label of an Einsum that no matrix product has: one that is in a single
// operand and not in the result, or twice in an operand.
bool HasUnpairedLabel(std::string_view equation) {
  const auto [operands, result] = SplitOnce(equation, '>');
  const auto [left, right] = SplitOnce(operands, ',');
  return std::ranges::any_of(operands, [&](char label) {
    const auto in_left = std::ranges::count(left, label);
    const auto in_right = std::ranges::count(right, label);
    return absl::ascii_isalpha(label) &&
           (std::max(in_left, in_right) > 1 ||
            in_left + in_right + std::ranges::count(result, label) == 1);
  });
}

// Tests the conditions that tables/README.md describes, on one step.
class ConditionTester {
 public:
  ConditionTester(const GraphWiring::Step& step, const GraphWiring& graph,
                  const std::vector<Traits>& traits)
      : step_(step), graph_(graph), traits_(traits) {}

  bool Matches(std::string_view conditions) const {
    return std::ranges::all_of(Split(conditions, ' '), [&](auto condition) {
      const auto [name, values] = SplitOnce(condition, '=');
      if (name.starts_with('@')) return Has(name, values);
      if (name.ends_with('!')) {
        const auto value = step_.node->Find(name.substr(0, name.size() - 1));
        return value && value != values;
      }
      // A handwritten graph may leave out its types.
      const std::string_view value = step_.node->Find(name).value_or("float32");
      return std::ranges::count(Split(values, '|'), value) > 0;
    });
  }

  // The conditions in words, with this step's own values.
  std::string Describe(std::string_view conditions) const {
    std::vector<std::string> parts;
    for (const std::string_view condition : Split(conditions, ' '))
      parts.push_back(DescribeOne(condition));
    return Join(parts, ", ");
  }

 private:
  std::string DescribeOne(std::string_view condition) const {
    auto [name, value] = SplitOnce(condition, '=');
    if (name == "@rank") return fmt::format("rank {}", Rank());
    if (name == "@dynamic") return fmt::format("a dynamic {} size", value);
    if (name == "@variable") return fmt::format("'{}' is not constant", value);
    if (name == "@broadcast") return "broadcasting";
    if (name == "@lone_label") return "not a matrix product";
    if (name.ends_with('!')) name.remove_suffix(1);
    return fmt::format("{}={}", name, step_.node->Find(name).value_or("?"));
  }

  bool Has(std::string_view fact, std::string_view value) const {
    constexpr size_t kHighestRankTried = 7;
    if (fact == "@rank") {
      return std::to_string(std::min(Rank(), kHighestRankTried)) == value;
    }
    if (fact == "@dynamic") return HasDynamicSizeAt(value);
    if (fact == "@variable") return OperandVaries(value);
    if (fact == "@broadcast") return Broadcasts();
    return HasUnpairedLabel(step_.node->Find("equation").value_or(""));
  }

  const std::optional<Shape>& ShapeOf(size_t value) const {
    return graph_.values()[value].tensor->shape;
  }

  size_t Rank() const {
    size_t rank = 0;
    for (const size_t input : step_.inputs) {
      if (ShapeOf(input)) rank = std::max(rank, ShapeOf(input)->size());
    }
    return rank;
  }

  bool Broadcasts() const {
    return std::ranges::any_of(step_.inputs, [&](size_t input) {
      return ShapeOf(input) != ShapeOf(step_.inputs.front());
    });
  }

  bool HasDynamicSizeAt(std::string_view wanted) const {
    for (const size_t input : step_.inputs) {
      if (!ShapeOf(input)) continue;
      const AxisSet dynamic =
          DynamicAxes(*graph_.values()[input].tensor, traits_[input]);
      const Shape& shape = *ShapeOf(input);
      for (size_t axis = 0; axis < shape.size(); ++axis) {
        std::string_view place = axis + 1 == shape.size() ? "last" : "middle";
        if (axis == 0) place = "first";
        if (HasAxis(dynamic, axis) && place == wanted) return true;
      }
    }
    return false;
  }

  bool OperandVaries(std::string_view name) const {
    size_t place = 0;
    for (const OpDefinition::Argument& argument : step_.definition->inputs) {
      if (argument.name == name) break;
      place += CountTensors(argument, *step_.node);
    }
    return place < step_.inputs.size() && traits_[step_.inputs[place]].varies;
  }

  const GraphWiring::Step& step_;
  const GraphWiring& graph_;
  const std::vector<Traits>& traits_;
};

}  // namespace

OpVerdict LookUpVerdict(const GraphWiring::Step& step, const GraphWiring& graph,
                        const std::vector<Traits>& traits) {
  const auto rows = FindRows<kVerdicts>(step.op);
  const ConditionTester tester(step, graph, traits);
  const VerdictRow* found = nullptr;
  for (const VerdictRow& row : rows) {
    // An op's general row comes first, and a row with a condition overrides it.
    if (tester.Matches(row.when) && tester.Matches(row.types) &&
        (found == nullptr || found->when.empty() || found->IsBuiltIn())) {
      found = &row;
    }
  }
  if (found != nullptr && found->IsBuiltIn()) return {};
  // An op such as Identity, which converts in every type that was tried.
  if (found == nullptr && !rows.empty() &&
      std::ranges::all_of(rows, &VerdictRow::IsBuiltIn)) {
    return {};
  }

  std::string reason;
  if (std::ranges::any_of(rows, &VerdictRow::IsBuiltIn)) {
    const bool is_special = found != nullptr && !found->when.empty();
    reason = tester.Describe(is_special ? found->when : rows.front().types);
  }
  if (found == nullptr) return Unconverted(step.op, std::move(reason));
  return {.select = Split(found->select, ','),
          .custom = Split(found->custom, ','),
          .reason = std::move(reason)};
}

OpVerdict Unconverted(std::string_view op, std::string reason) {
  OpVerdict verdict = {.reason = std::move(reason)};
  (CanBeSelectOp(op) ? verdict.select : verdict.custom).push_back(op);
  return verdict;
}

}  // namespace toco_log
