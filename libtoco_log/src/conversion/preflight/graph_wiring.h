// This folder predicts which ops of a graph the converter will refuse.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_WIRING_H_
#define LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_WIRING_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/src/model/ops/op_definition.h"

namespace toco_log {

// All subgraphs of a TensorFlow graph as one, with calls wired to the functions
// that they call. It points into the Model, which must outlive it.
class GraphWiring {
 public:
  using Ids = absl::InlinedVector<size_t, 2>;

  // A tensor.
  struct Value {
    const Tensor* tensor = nullptr;
    const std::vector<double>* constant = nullptr;  // If it is a small one.
    std::optional<size_t> producer;
    Ids consumers;
    // The values that are this tensor on the other side of a call.
    Ids sources;
    Ids copies;
  };

  // An operator.
  struct Step {
    size_t subgraph = 0;
    size_t index = 0;
    std::string_view op;
    const Node* node = nullptr;
    const OpDefinition* definition = nullptr;  // Null for an op not known.
    const Indices* called = nullptr;
    Ids inputs;
    Ids outputs;
    // Its inputs and outputs are wired to those of the functions in `called`.
    bool is_call = false;

    bool IsAny(std::initializer_list<std::string_view> ops) const;
    bool IsLoop() const { return IsAny({"While", "StatelessWhile"}); }
    bool IsBranch() const {
      return IsAny({"If", "StatelessIf", "Case", "StatelessCase"});
    }
  };

  explicit GraphWiring(const Model& graph);
  GraphWiring(const GraphWiring&) = delete;
  GraphWiring& operator=(const GraphWiring&) = delete;

  const std::vector<Value>& values() const { return values_; }
  const std::vector<Step>& steps() const { return steps_; }

  // The ids of a subgraph's input and output values.
  const Ids& InputsOf(size_t subgraph) const { return inputs_[subgraph]; }
  const Ids& OutputsOf(size_t subgraph) const { return outputs_[subgraph]; }
  // The ids of the steps that call it.
  const Ids& CallersOf(size_t subgraph) const { return callers_[subgraph]; }
  size_t subgraph_count() const { return inputs_.size(); }

  // The input of `step` at `place`; an unknown tensor if it has none there.
  const Value& Input(const Step& step, size_t place) const;

  // The step that gives `value`, if its op is one of `ops`; else null.
  const Step* ProducerIf(const Value& value,
                         std::initializer_list<std::string_view> ops) const;

 private:
  void AddSubgraph(const Model& graph, size_t index);
  void WireCall(Step& step);
  void Connect(std::span<const size_t> from, std::span<const size_t> to);

  std::vector<std::optional<OpDefinition>>
      definitions_;  // The definition of each op type.
  std::vector<Value> values_;
  std::vector<Step> steps_;
  std::vector<Ids> inputs_;
  std::vector<Ids> outputs_;
  std::vector<Ids> callers_;
  Tensor unknown_tensor_;
  Value unknown_value_;
};

// If `step` is a StridedSlice of a vector of `length` with constant bounds: the
// first element that it takes, and the one after the last.
std::optional<std::pair<double, double>> SlicedRange(
    const GraphWiring& graph, const GraphWiring::Step& step, int64_t length);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_WIRING_H_
