#include "libtoco_log/src/conversion/preflight/graph_traits.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "libtoco_log/src/conversion/preflight/graph_liveness.h"
#include "libtoco_log/src/conversion/preflight/lost_sizes.h"

namespace toco_log {
namespace {

using Step = GraphWiring::Step;
using Value = GraphWiring::Value;

constexpr Traits kInputTraits = {.varies = true, .dynamic = true};

Traits Union(const Traits& left, const Traits& right) {
  return {.varies = left.varies || right.varies,
          .dynamic = left.dynamic || right.dynamic,
          .built_list = left.built_list || right.built_list};
}

bool IsList(const Tensor& tensor) {
  return tensor.type == ElementType::kVariant;
}

bool IsStatic(const Tensor& tensor) {
  return tensor.shape && !HasDynamicSize(tensor.shape) && !IsList(tensor);
}

// Whether `tensor` could hold another tensor's shape or slice bounds.
bool CouldGiveSizes(const Tensor& tensor) {
  return (tensor.type == ElementType::kInt32 ||
          tensor.type == ElementType::kInt64) &&
         IsStatic(tensor) && tensor.shape->size() <= 1;
}

bool ForwardsInput(const Step& step) {
  return step.IsAny({"Identity", "Enter", "RefEnter", "Switch", "RefSwitch"});
}

// Traits only ever get set, so each value and step is visited a few times.
class TraitFinder {
 public:
  explicit TraitFinder(const GraphWiring& graph)
      : graph_(graph),
        traits_(graph.values().size()),
        inputs_(graph.steps().size()) {}

  std::vector<Traits> Find() && {
    MarkInputs();
    MarkWrittenVariables();
    for (size_t id = 0; id < graph_.steps().size(); ++id) Evaluate(id);
    while (!changed_.empty()) {
      const size_t id = changed_.back();
      changed_.pop_back();
      Propagate(id);
    }
    return std::move(traits_);
  }

 private:
  // The union over all inputs of a step.
  struct InputTraits {
    Traits any;
    bool sizes_vary = false;
    bool operator==(const InputTraits&) const = default;
  };

  void Mark(size_t id, Traits traits) {
    const Tensor& tensor = *graph_.values()[id].tensor;
    traits.dynamic &= !IsStatic(tensor);
    traits.built_list &= IsList(tensor);
    traits = Union(traits, traits_[id]);
    if (std::exchange(traits_[id], traits) != traits) changed_.push_back(id);
  }

  void MarkInputs() {
    for (const size_t id : graph_.InputsOf(0)) Mark(id, kInputTraits);
    for (size_t id = 0; id < graph_.values().size(); ++id) {
      const Value& value = graph_.values()[id];
      if (!value.producer && value.sources.empty() && !value.tensor->buffer) {
        Mark(id, kInputTraits);
      }
    }
    for (const Step& step : graph_.steps()) {
      if (step.is_call && step.IsLoop()) MarkLoopVariables(step);
    }
  }

  // A loop variable varies unless the body returns it unchanged.
  void MarkLoopVariables(const Step& loop) {
    const GraphWiring::Ids& before = graph_.InputsOf(loop.called->front());
    const GraphWiring::Ids& after = graph_.OutputsOf(loop.called->front());
    const size_t count =
        std::min({before.size(), after.size(), loop.inputs.size()});
    for (size_t place = 0; place < count; ++place) {
      const Step* copy =
          graph_.ProducerIf(graph_.values()[after[place]], {"Identity"});
      const bool kept =
          after[place] == before[place] ||
          (copy != nullptr && copy->inputs == GraphWiring::Ids{before[place]});
      if (!kept) Mark(after[place], {.varies = true});
    }
  }

  // Traces each write back to its variable. The converter freezes all others.
  void MarkWrittenVariables() {
    std::vector<size_t> handles;
    for (const Step& step : graph_.steps()) {
      if (WritesVariable(step) && !step.inputs.empty()) {
        handles.push_back(step.inputs.front());
      }
    }
    std::vector<bool> seen(graph_.values().size());
    while (!handles.empty()) {
      const size_t id = handles.back();
      handles.pop_back();
      if (seen[id]) continue;
      seen[id] = true;
      Mark(id, {.varies = true});
      const Value& value = graph_.values()[id];
      handles.insert(handles.end(), value.sources.begin(), value.sources.end());
      if (!value.producer) continue;
      const Step& producer = graph_.steps()[*value.producer];
      if (ForwardsInput(producer) && !producer.inputs.empty()) {
        handles.push_back(producer.inputs.front());
      }
    }
  }

  void Propagate(size_t id) {
    const Value& value = graph_.values()[id];
    const Traits traits = traits_[id];
    for (const size_t copy : value.copies) Mark(copy, traits);
    for (const size_t consumer : value.consumers) {
      InputTraits& inputs = inputs_[consumer];
      const InputTraits now = {
          .any = Union(inputs.any, traits),
          .sizes_vary = inputs.sizes_vary ||
                        (traits.varies && CouldGiveSizes(*value.tensor))};
      if (std::exchange(inputs, now) != now) Evaluate(consumer);
    }
  }

  void Evaluate(size_t id) {
    const Step& step = graph_.steps()[id];
    if (step.is_call) {
      if (!step.IsBranch()) return;
      for (const size_t output : step.outputs) Mark(output, {.varies = true});
      return;
    }
    Traits traits = inputs_[id].any;
    traits.varies = Varies(step, inputs_[id].any);
    traits.built_list |=
        step.op != "TensorListFromTensor" && !ForwardsInput(step);
    const bool sized_by_data = IsSizedByData(step, inputs_[id]);
    for (const size_t output : step.outputs) {
      const Tensor& tensor = *graph_.values()[output].tensor;
      const bool dynamic = sized_by_data && HasDynamicSize(tensor.shape);
      Mark(output,
           Union(traits, {.varies = IsList(tensor), .dynamic = dynamic}));
    }
  }

  bool Varies(const Step& step, const Traits& inputs) const {
    if (step.IsAny({"VarHandleOp", "Variable", "VariableV2", "Rank"}) ||
        TakesStaticSizes(step)) {
      return false;
    }
    if (step.IsAny({"Shape", "ShapeN", "Size", "OnesLike", "ZerosLike"})) {
      return inputs.dynamic;
    }
    if (step.IsAny({"ReadVariableOp", "ResourceGather"})) return inputs.varies;
    return inputs.varies || step.definition == nullptr ||
           step.definition->is_stateful || step.op == "NextIteration";
  }

  // Such as Where, or a Reshape to sizes that are computed.
  bool IsSizedByData(const Step& step, const InputTraits& inputs) const {
    if (!inputs.any.varies || step.op.starts_with("TensorList")) return false;
    return inputs.sizes_vary ||
           std::ranges::all_of(step.inputs, [&](size_t input) {
             return IsStatic(*graph_.values()[input].tensor);
           });
  }

  // Such as `tf.shape(x)[1:]`, where only the batch size is dynamic.
  bool TakesStaticSizes(const Step& step) const {
    if (step.op != "StridedSlice") return false;
    const Step* shape_of = graph_.ProducerIf(graph_.Input(step, 0), {"Shape"});
    if (shape_of == nullptr) return false;
    const std::optional<Shape>& shape =
        graph_.Input(*shape_of, 0).tensor->shape;
    if (!shape) return false;
    const auto range = SlicedRange(graph_, step, std::ssize(*shape));
    if (!range) return false;
    const auto [first, last] = *range;
    for (double axis = 0; const int64_t size : *shape) {
      if (size < 0 && axis >= first && axis < last) return false;
      ++axis;
    }
    return true;
  }

  const GraphWiring& graph_;
  std::vector<Traits> traits_;
  std::vector<InputTraits> inputs_;  // The traits of each step's inputs.
  std::vector<size_t> changed_;      // Values whose consumers need an update.
};

}  // namespace

AxisSet DynamicAxes(const Tensor& tensor, const Traits& traits) {
  if (!tensor.shape) return 0;
  AxisSet axes = 0;
  for (size_t axis = 0; const int64_t size : *tensor.shape) {
    if ((size < 0 && traits.dynamic) || HasAxis(traits.lost_sizes, axis))
      axes |= AxisBit(axis);
    ++axis;
  }
  return axes;
}

std::vector<Traits> InferTraits(const GraphWiring& graph) {
  std::vector<Traits> traits = TraitFinder(graph).Find();
  MarkLostSizes(graph, traits);
  return traits;
}

}  // namespace toco_log
