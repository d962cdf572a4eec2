#include "libtoco_log/src/conversion/preflight/lost_sizes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "libtoco_log/src/conversion/preflight/axis_set.h"

namespace toco_log {
namespace {

using Step = GraphWiring::Step;
using Sizes = std::span<const int64_t>;

// A step is visited again for each input that changes, so wider ones are
// skipped.
constexpr size_t kMaxFollowedInputs = 64;

// Follows two sets for each value: the axes whose sizes are lost and, if the
// value holds sizes itself, the elements that the converter does not know.
class LostSizeFinder {
 public:
  LostSizeFinder(const GraphWiring& graph, std::vector<Traits>& traits)
      : graph_(graph), traits_(traits), unknown_(traits.size()) {}

  void Find() && {
    for (const Step& step : graph_.steps()) {
      if (step.IsAny({"Shape", "Size", "Reshape"})) Evaluate(step);
    }
    while (!changed_.empty()) {
      const size_t id = changed_.back();
      changed_.pop_back();
      const GraphWiring::Value& value = graph_.values()[id];
      for (const size_t copy : value.copies)
        Mark(copy, traits_[id].lost_sizes, unknown_[id]);
      for (const size_t step : value.consumers) Evaluate(graph_.steps()[step]);
    }
  }

 private:
  void Mark(size_t id, AxisSet lost, AxisSet unknown) {
    const auto before = std::pair(traits_[id].lost_sizes, unknown_[id]);
    traits_[id].lost_sizes |= lost;
    unknown_[id] |= unknown;
    if (before != std::pair(traits_[id].lost_sizes, unknown_[id]))
      changed_.push_back(id);
  }

  void Evaluate(const Step& step) {
    if (step.is_call || step.inputs.empty() ||
        step.inputs.size() > kMaxFollowedInputs) {
      return;
    }
    const AxisSet unknown = UnknownElements(step);
    for (const size_t output : step.outputs) {
      const ElementType type = graph_.values()[output].tensor->type;
      const bool holds_sizes =
          type == ElementType::kInt32 || type == ElementType::kInt64;
      Mark(output, LostAxes(step, SizesOf(output)), holds_sizes ? unknown : 0);
    }
  }

  Sizes SizesOf(size_t id) const {
    const std::optional<Shape>& shape = graph_.values()[id].tensor->shape;
    return shape ? Sizes(*shape) : Sizes();
  }

  AxisSet DynamicAxesOf(size_t id) const {
    return DynamicAxes(*graph_.values()[id].tensor, traits_[id]);
  }

  // The converter follows single elements through a few ops. Any other, such as
  // the SplitV of `tf.signal.frame`, needs all of its inputs to be known.
  AxisSet UnknownElements(const Step& step) const {
    const size_t first = step.inputs.front();
    if (step.op == "Shape") return DynamicAxesOf(first);
    if (step.op == "Size") return DynamicAxesOf(first) != 0 ? 1 : 0;
    if (step.op == "Identity") return unknown_[first];
    if (step.IsAny({"Pack", "ConcatV2"})) return JoinElements(step);
    if (const auto places = PlacesTaken(step))
      return PickAxes(unknown_[first], *places);
    const auto is_known = [&](size_t input) { return unknown_[input] == 0; };
    return std::ranges::all_of(step.inputs, is_known) ? 0 : kAllAxes;
  }

  AxisSet JoinElements(const Step& step) const {
    AxisSet joined = 0;
    size_t place = 0;
    for (const size_t input : step.inputs) {
      const Sizes sizes = SizesOf(input);
      const int64_t count = sizes.empty() ? 1 : sizes.front();
      if (count < 0) break;
      for (int64_t index = 0; index < count && place < kMaxAxes; ++index) {
        if (HasAxis(unknown_[input], index)) joined |= AxisBit(place);
        ++place;
      }
    }
    return joined;
  }

  // The elements that `step` takes from a vector, if the converter sees that.
  std::optional<std::vector<double>> PlacesTaken(const Step& step) const {
    const Sizes sizes = SizesOf(step.inputs.front());
    const std::vector<double>* indices = graph_.Input(step, 1).constant;
    if (sizes.size() != 1 || indices == nullptr) return std::nullopt;
    if (step.op == "GatherV2" && SizesOf(step.inputs[1]).size() == 1)
      return *indices;
    const auto range = SlicedRange(graph_, step, sizes.front());
    if (!range) return std::nullopt;
    std::vector<double> places;
    for (size_t index = 0; index < kMaxAxes; ++index) {
      const double place = range->first + static_cast<double>(index);
      if (place < range->second) places.push_back(place);
    }
    return places;
  }

  AxisSet LostAxes(const Step& step, Sizes sizes) const {
    const size_t first = step.inputs.front();
    const AxisSet lost = traits_[first].lost_sizes;
    if (step.IsAny({"Fill", "Conv2DBackpropInput"})) return unknown_[first];
    if (step.IsAny({"Reshape", "BroadcastTo"})) {
      if (step.inputs.size() < 2) return 0;
      return unknown_[step.inputs[1]] |
             (DynamicAxesOf(first) != 0 ? WildcardAxes(step) : 0);
    }
    if (step.op == "Transpose") {
      const std::vector<double>* order = graph_.Input(step, 1).constant;
      return order != nullptr ? PickAxes(lost, *order) : 0;
    }
    if (step.IsAny({"EnsureShape", "Einsum", "GatherV2", "GatherNd", "Shape"}))
      return 0;
    if (step.IsAny({"ExpandDims", "Squeeze", "StridedSlice"}) &&
        (sizes.size() != SizesOf(first).size() ||
         step.node->Find("new_axis_mask").value_or("0") != "0")) {
      return MoveAcrossOnes(lost, SizesOf(first), sizes);
    }
    if (step.IsAny({"Max", "Mean", "Min", "Prod", "Sum"}) &&
        sizes.size() != SizesOf(first).size()) {
      return PickAxes(lost, AxesLeft(step));
    }
    // The height and the width come from an operand.
    if (step.IsAny({"ResizeBilinear", "ResizeNearestNeighbor"}))
      return lost & (AxisBit(0) | AxisBit(3));
    AxisSet axes = 0;
    const bool sets_last = step.IsAny({"DepthwiseConv2dNative", "RFFT"});
    for (size_t axis = 0; axis < std::min(sizes.size(), kMaxAxes); ++axis) {
      if (sets_last && axis + 1 == sizes.size()) break;
      if (StaysLost(step, sizes, axis)) axes |= AxisBit(axis);
    }
    return axes;
  }

  // The axes that a reduction keeps.
  std::vector<double> AxesLeft(const Step& step) const {
    const std::vector<double>* reduced = graph_.Input(step, 1).constant;
    const size_t rank = SizesOf(step.inputs.front()).size();
    if (reduced == nullptr || rank > kMaxAxes) return {};
    std::vector<double> left(rank);
    std::iota(left.begin(), left.end(), 0);
    for (const double axis : *reduced)
      std::erase(left, axis < 0 ? axis + static_cast<double>(rank) : axis);
    return left;
  }

  // Where the shape of a Reshape has -1.
  AxisSet WildcardAxes(const Step& step) const {
    const GraphWiring::Value& shape = graph_.Input(step, 1);
    const Step* pack = graph_.ProducerIf(shape, {"Pack"});
    const auto holds_wildcard = [](const GraphWiring::Value& value,
                                   size_t place) {
      return value.constant != nullptr && place < value.constant->size() &&
             (*value.constant)[place] == -1;
    };
    for (size_t axis = 0; axis < kMaxAxes; ++axis) {
      if (pack != nullptr ? holds_wildcard(graph_.Input(*pack, axis), 0)
                          : holds_wildcard(shape, axis)) {
        return AxisBit(axis);
      }
    }
    return 0;
  }

  // For an op that keeps its axes in place. Another operand can give the size
  // again, as a bias or a filter does for the last axis.
  bool StaysLost(const Step& step, Sizes sizes, size_t axis) const {
    const auto* lost = std::ranges::find_if(step.inputs, [&](size_t input) {
      return SizesOf(input).size() == sizes.size() &&
             HasAxis(traits_[input].lost_sizes, axis) &&
             (sizes[axis] != 1 || SizesOf(input)[axis] == 1);
    });
    if (lost == step.inputs.end()) return false;
    const size_t from_end = sizes.size() - axis;
    return std::ranges::none_of(step.inputs, [&](size_t input) {
      const Sizes own = SizesOf(input);
      return own.size() >= from_end && sizes[axis] > 1 &&
             own[own.size() - from_end] == sizes[axis] &&
             !HasAxis(traits_[input].lost_sizes, own.size() - from_end) &&
             graph_.values()[input].tensor->type ==
                 graph_.values()[*lost].tensor->type;
    });
  }

  const GraphWiring& graph_;
  std::vector<Traits>& traits_;
  std::vector<AxisSet> unknown_;  // The unknown axes of each value.
  std::vector<size_t> changed_;   // Values whose consumers need an update.
};

}  // namespace

void MarkLostSizes(const GraphWiring& graph, std::vector<Traits>& traits) {
  LostSizeFinder(graph, traits).Find();
}

}  // namespace toco_log
