#include "libtoco_log/src/conversion/diff/port_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "libtoco_log/conversion/op_signature.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/value_range.h"

namespace toco_log {
namespace {

// The key of a signature that runs the first subgraph, or "".
std::string MainKey(const Model& model) {
  const auto main =
      std::ranges::find(model.signatures, 0, &Signature::subgraph);
  return main == model.signatures.end() ? "" : main->key;
}

std::string DescribeType(const std::optional<PortSide>& port) {
  if (!port) return "";
  return fmt::format("{} {}", TypeText(port->tensor->type),
                     ShapeText(port->tensor->shape));
}

// Whether `wide` allows every shape that `narrow` does, from `first_axis` on.
bool AllowsShape(const std::optional<Shape>& wide,
                 const std::optional<Shape>& narrow, size_t first_axis = 0) {
  if (!wide || !narrow) return !wide;
  if (wide->size() != narrow->size()) return false;
  for (size_t axis = first_axis; axis < wide->size(); ++axis) {
    if ((*wide)[axis] != -1 && (*wide)[axis] != (*narrow)[axis]) return false;
  }
  return true;
}

// Whether the buffers that an app has for `before` still fit `after`.
bool StillFits(Direction direction, const Tensor& before, const Tensor& after) {
  if (before.type != after.type || before.stored_shape != after.stored_shape)
    return false;
  if (direction == Direction::kInput)
    return AllowsShape(after.shape, before.shape);
  // A batch size that is now dynamic follows that of the input.
  const bool has_dynamic_batch =
      after.shape && !after.shape->empty() && after.shape->front() == -1;
  return AllowsShape(before.shape, after.shape, has_dynamic_batch ? 1 : 0);
}

void CompareTypeAndShape(const PortPair& port, ChangeList& changes) {
  const auto& [before, after] = port.sides;
  Both<std::string> texts = {DescribeType(before), DescribeType(after)};
  // An app can ignore a new output, or a whole new signature.
  bool is_breaking =
      before.has_value() ||
      (port.direction == Direction::kInput && port.is_of_old_signature);
  if (port.is_on_both_sides()) {
    is_breaking = !StillFits(port.direction, *before->tensor, *after->tensor);
    // A graph has no index, and no stored shape.
    if (is_breaking && texts[0] == texts[1] && before->index && after->index) {
      for (const size_t side : {0, 1})
        texts[side] += ", allocated as " +
                       ShapeText(port.sides[side]->tensor->stored_shape);
    }
  }
  changes.Add(DirectionName(port.direction), port.name, texts,
              BreakingIf(is_breaking));
}

void CompareOrder(const PortPair& port, ChangeList& changes) {
  const auto& [before, after] = port.sides;
  if (!port.is_on_both_sides() || !before->index || !after->index) return;
  if (changes.Add("order", port.Subject(),
                  {fmt::format("index {}", *before->index),
                   fmt::format("index {}", *after->index)},
                  Impact::kBreaking))
    return;
  // LiteRT's compiled models take their buffers in the signature's order.
  changes.Add("order", port.Subject(),
              {fmt::format("position {} in the signature", before->position),
               fmt::format("position {} in the signature", after->position)},
              Impact::kBreaking);
}

std::string DescribeQuantization(const Tensor& tensor) {
  const Quantization* quantization = tensor.quantization.get();
  if (quantization == nullptr || quantization->scales.empty()) return "";
  const auto& points = quantization->zero_points;
  std::string text = fmt::format("scale {}, zero point {}",
                                 JoinFormatted(quantization->scales, " "),
                                 points.empty() ? "0" : Join(points, " "));
  if (quantization->scales.size() > 1)
    text += fmt::format(", along axis {}", quantization->axis);
  return text;
}

// Whether some stored integer stands for a number that is over half a step from
// the one before.
bool MovesValues(const Tensor& before, const Tensor& after) {
  if (!before.quantization || !after.quantization) return true;
  const auto& scales = before.quantization->scales;
  if (scales.empty() || scales.size() != after.quantization->scales.size() ||
      (scales.size() > 1 &&
       before.quantization->axis != after.quantization->axis))
    return true;
  for (size_t channel = 0; channel < scales.size(); ++channel) {
    const ValueRange old_range =
        QuantizedRange(before, channel).value_or(ValueRange());
    const ValueRange new_range =
        QuantizedRange(after, channel).value_or(ValueRange());
    const double half_step =
        std::min(scales[channel], after.quantization->scales[channel]) / 2;
    if (!(std::abs(old_range.min - new_range.min) <= half_step &&
          std::abs(old_range.max - new_range.max) <= half_step))
      return true;
  }
  return false;
}

}  // namespace

void CompareSignatureKeys(const Both<const Model*>& models,
                          ChangeList& changes) {
  const auto& [before, after] = models;
  if (before->signatures.size() <= 1 && after->signatures.size() <= 1) {
    Both<std::string> keys;
    for (const size_t side : {0, 1}) {
      for (const Signature& only : models[side]->signatures)
        keys[side] = only.key;
    }
    changes.Add("input", "the signature's key", keys,
                BreakingIf(!keys[0].empty()));
    return;
  }
  std::map<std::string, Both<std::string>> keys;
  for (const size_t side : {0, 1}) {
    for (const Signature& signature : models[side]->signatures)
      keys[signature.key][side] = "present";
  }
  for (const auto& [key, presence] : keys)
    changes.Add("signature", key, presence, BreakingIf(presence[1].empty()));
  if (IsGraph(*before) || IsGraph(*after) || before->signatures.empty() ||
      after->signatures.empty())
    return;
  // With several signatures, get_signature_runner() raises unless given a key.
  if (before->signatures.size() == 1)
    changes.Add("signature", "the number, so a call now needs a key",
                {"1", std::to_string(after->signatures.size())},
                Impact::kBreaking);
  changes.Add("signature", "the default, which runs the first subgraph",
              {MainKey(*before), MainKey(*after)}, Impact::kBreaking);
}

void ComparePortLayout(const std::vector<PortPair>& ports,
                       ChangeList& changes) {
  for (const PortPair& port : ports) CompareTypeAndShape(port, changes);
  for (const PortPair& port : ports) CompareOrder(port, changes);
}

void ComparePortQuantization(const std::vector<PortPair>& ports,
                             ChangeList& changes) {
  for (const PortPair& port : ports) {
    if (!port.is_on_both_sides()) continue;
    const Tensor& before = *port.sides[0]->tensor;
    const Tensor& after = *port.sides[1]->tensor;
    // Another type is reported already, and a float needs no scale.
    if (before.type != after.type) continue;
    changes.Add("quantization", port.Subject(),
                {DescribeQuantization(before), DescribeQuantization(after)},
                BreakingIf(!IsFloat(after.type) && MovesValues(before, after)));
  }
}

void CompareCalibratedRanges(const Both<const Model*>& models,
                             const std::vector<PortPair>& ports,
                             ChangeList& changes) {
  constexpr double kBreakingFactor = 4;
  Both<std::map<uint32_t, std::map<int32_t, ValueRange>>> by_subgraph;
  for (const PortPair& port : ports) {
    if (!port.is_on_both_sides() || port.direction != Direction::kInput)
      continue;
    Both<ValueRange> ranges;
    Both<std::string> texts;
    for (const size_t side : {0, 1}) {
      const uint32_t graph = port.sides[side]->subgraph;
      const auto [known, is_new] = by_subgraph[side].try_emplace(graph);
      if (is_new)
        known->second =
            FindCalibratedRanges(*models[side], models[side]->subgraphs[graph],
                                 /*past_float_ops=*/true);
      const auto found = known->second.find(port.sides[side]->tensor_index);
      if (found == known->second.end()) continue;
      ranges[side] = found->second;
      texts[side] =
          fmt::format("{:.4g} to {:.4g}", ranges[side].min, ranges[side].max);
    }
    // The scales are floats, so a factor of exactly four may come out just
    // below.
    const auto [narrow, wide] =
        std::minmax({ranges[0].width(), ranges[1].width()});
    if (!texts[0].empty() && !texts[1].empty() &&
        wide >= kBreakingFactor * narrow * (1 - 1e-6))
      changes.Add("range", port.Subject(), texts, Impact::kBreaking);
  }
}

}  // namespace toco_log
