#include "libtoco_log/src/conversion/preflight/graph_liveness.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

namespace toco_log {
namespace {

using Step = GraphWiring::Step;

class Liveness {
 public:
  explicit Liveness(const GraphWiring& graph)
      : graph_(graph),
        live_steps_(graph.steps().size()),
        live_values_(graph.values().size()),
        live_subgraphs_(graph.subgraph_count()) {}

  std::vector<bool> Find() && {
    for (size_t subgraph = 0; subgraph < graph_.subgraph_count(); ++subgraph) {
      if (graph_.CallersOf(subgraph).empty()) Need(graph_.OutputsOf(subgraph));
    }
    for (size_t id = 0; id < graph_.steps().size(); ++id) {
      if (IsRoot(graph_.steps()[id])) steps_to_visit_.push_back(id);
    }
    while (!values_to_visit_.empty() || !steps_to_visit_.empty()) {
      if (values_to_visit_.empty()) {
        VisitStep(Pop(steps_to_visit_));
      } else {
        VisitValue(Pop(values_to_visit_));
      }
    }
    return std::move(live_steps_);
  }

 private:
  static size_t Pop(std::vector<size_t>& ids) {
    const size_t id = ids.back();
    ids.pop_back();
    return id;
  }

  bool IsRoot(const Step& step) const {
    if (step.is_call || step.op == "Assert") return false;
    if (step.outputs.empty() || WritesVariable(step) ||
        step.IsAny({"Print", "PyFunc", "EagerPyFunc"})) {
      return true;
    }
    // A top-level op with no consumer is a requested output, unless it is part
    // of an assertion's control flow.
    return step.subgraph == 0 && !step.IsAny({"Identity", "Merge", "Switch"}) &&
           std::ranges::all_of(step.outputs, [&](size_t output) {
             return graph_.values()[output].consumers.empty();
           });
  }

  void Need(std::span<const size_t> values) {
    for (const size_t value : values) {
      if (!live_values_[value]) values_to_visit_.push_back(value);
      live_values_[value] = true;
    }
  }

  void VisitValue(size_t id) {
    const GraphWiring::Value& value = graph_.values()[id];
    Need(value.sources);
    if (value.producer) steps_to_visit_.push_back(*value.producer);
  }

  void VisitStep(size_t id) {
    if (live_steps_[id]) return;
    live_steps_[id] = true;
    const Step& step = graph_.steps()[id];
    if (!live_subgraphs_[step.subgraph]) {
      live_subgraphs_[step.subgraph] = true;
      const GraphWiring::Ids& callers = graph_.CallersOf(step.subgraph);
      steps_to_visit_.insert(steps_to_visit_.end(), callers.begin(),
                             callers.end());
    }
    if (step.is_call && !step.IsLoop()) {
      // An argument is live only if the called function uses it.
      if (step.IsBranch() && !step.inputs.empty())
        Need({step.inputs.data(), 1});
      return;
    }
    Need(step.inputs);
    for (const int32_t callee : *step.called) Need(graph_.OutputsOf(callee));
  }

  const GraphWiring& graph_;
  std::vector<bool> live_steps_;
  std::vector<bool> live_values_;
  std::vector<bool> live_subgraphs_;
  std::vector<size_t> values_to_visit_;
  std::vector<size_t> steps_to_visit_;
};

}  // namespace

std::vector<bool> FindLiveSteps(const GraphWiring& graph) {
  return Liveness(graph).Find();
}

bool WritesVariable(const Step& step) {
  if (step.definition == nullptr || step.op.starts_with("ResourceGather") ||
      step.IsAny({"ScatterNd", "ScatterNdNonAliasingAdd"})) {
    return false;
  }
  constexpr auto kPrefixes =
      std::to_array<std::string_view>({"Apply", "Assign", "Resource", "Scatter",
                                       "SparseApply", "StridedSliceAssign"});
  return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) {
    return step.op.starts_with(prefix);
  });
}

}  // namespace toco_log
