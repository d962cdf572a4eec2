#include "libtoco_log/src/conversion/preflight/graph_wiring.h"

#include <algorithm>

namespace toco_log {

bool GraphWiring::Step::IsAny(
    std::initializer_list<std::string_view> ops) const {
  return std::ranges::find(ops, op) != ops.end();
}

GraphWiring::GraphWiring(const Model& graph)
    : callers_(graph.subgraphs.size()) {
  unknown_value_.tensor = &unknown_tensor_;
  for (const OpType& type : graph.op_types) {
    definitions_.push_back(FindOpDefinition(type.name));
  }
  steps_.reserve(CountOperators(graph));
  for (size_t index = 0; index < graph.subgraphs.size(); ++index) {
    AddSubgraph(graph, index);
  }
  for (size_t id = 0; id < steps_.size(); ++id) {
    Step& step = steps_[id];
    if (step.called->empty()) continue;
    for (const int32_t callee : *step.called) callers_[callee].push_back(id);
    step.is_call = step.IsLoop() || step.IsBranch() ||
                   step.IsAny({"PartitionedCall", "StatefulPartitionedCall"});
    if (step.is_call) WireCall(step);
  }
}

void GraphWiring::AddSubgraph(const Model& graph, size_t index) {
  const Subgraph& subgraph = graph.subgraphs[index];
  const size_t first = values_.size();
  const auto ids_of = [&](const Indices& indices) {
    Ids ids;
    for (const int32_t tensor : indices) ids.push_back(first + tensor);
    return ids;
  };
  for (const Tensor& tensor : subgraph.tensors) {
    values_.emplace_back().tensor = &tensor;
  }
  for (const auto& [tensor, constant] : subgraph.small_constants) {
    values_[first + tensor].constant = &constant;
  }
  inputs_.push_back(ids_of(subgraph.inputs));
  outputs_.push_back(ids_of(subgraph.outputs));

  for (size_t place = 0; place < subgraph.operators.size(); ++place) {
    const Operator& op = subgraph.operators[place];
    const std::optional<OpDefinition>& definition = definitions_[op.type];
    const size_t id = steps_.size();
    steps_.push_back({.subgraph = index,
                      .index = place,
                      .op = graph.op_types[op.type].name,
                      .node = &subgraph.nodes[place],
                      .definition = definition ? &*definition : nullptr,
                      .called = &op.called_subgraphs,
                      .inputs = ids_of(op.inputs),
                      .outputs = ids_of(op.outputs)});
    for (const size_t input : steps_[id].inputs) {
      values_[input].consumers.push_back(id);
    }
    for (const size_t output : steps_[id].outputs)
      values_[output].producer = id;
  }
}

void GraphWiring::WireCall(Step& step) {
  std::span<const size_t> arguments = step.inputs;
  // The first input of a branch picks the function.
  if (step.IsBranch() && !arguments.empty()) arguments = arguments.subspan(1);
  // A loop names its body first, and then its condition.
  const Ids& first_results = outputs_[step.called->front()];
  for (const int32_t callee : *step.called) {
    Connect(arguments, inputs_[callee]);
    if (step.IsLoop()) {
      Connect(first_results, inputs_[callee]);
    } else {
      Connect(outputs_[callee], step.outputs);
    }
  }
  if (step.IsLoop()) Connect(first_results, step.outputs);
}

void GraphWiring::Connect(std::span<const size_t> from,
                          std::span<const size_t> to) {
  for (size_t place = 0; place < std::min(from.size(), to.size()); ++place) {
    values_[from[place]].copies.push_back(to[place]);
    values_[to[place]].sources.push_back(from[place]);
  }
}

const GraphWiring::Value& GraphWiring::Input(const Step& step,
                                             size_t place) const {
  return place < step.inputs.size() ? values_[step.inputs[place]]
                                    : unknown_value_;
}

const GraphWiring::Step* GraphWiring::ProducerIf(
    const Value& value, std::initializer_list<std::string_view> ops) const {
  if (!value.producer || !steps_[*value.producer].IsAny(ops)) return nullptr;
  return &steps_[*value.producer];
}

std::optional<std::pair<double, double>> SlicedRange(
    const GraphWiring& graph, const GraphWiring::Step& step, int64_t length) {
  const std::vector<double>* begin = graph.Input(step, 1).constant;
  const std::vector<double>* end = graph.Input(step, 2).constant;
  if (step.op != "StridedSlice" || begin == nullptr || end == nullptr ||
      begin->size() != 1 || end->size() != 1) {
    return std::nullopt;
  }
  const auto size = static_cast<double>(length);
  const auto place = [&](double at) { return at < 0 ? at + size : at; };
  const auto is_set = [&](std::string_view mask) {
    return step.node->Find(mask) != "0";
  };
  const double first = is_set("begin_mask") ? 0 : place(begin->front());
  if (is_set("shrink_axis_mask")) return std::pair(first, first + 1);
  return std::pair(first, is_set("end_mask") ? size : place(end->front()));
}

}  // namespace toco_log
