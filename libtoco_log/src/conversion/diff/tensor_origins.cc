#include "libtoco_log/src/conversion/diff/tensor_origins.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <string>

namespace toco_log {
namespace {

// The ops that turn logits into probabilities.
constexpr auto kActivations =
    std::to_array<std::string_view>({"LOGISTIC", "LOG_SOFTMAX", "SOFTMAX"});
// The ops that pass on the values of their first input.
constexpr auto kPassingOps = std::to_array<std::string_view>(
    {"CAST", "DEQUANTIZE", "EXPAND_DIMS", "QUANTIZE", "RESHAPE", "SQUEEZE",
     "TRANSPOSE"});

constexpr auto kCommutativeOps = std::to_array<std::string_view>(
    {"ADD", "ADD_N", "EQUAL", "LOGICAL_AND", "LOGICAL_OR", "MAXIMUM", "MINIMUM",
     "MUL", "NOT_EQUAL", "SQUARED_DIFFERENCE"});

size_t MixHash(size_t hash, size_t value) {
  constexpr size_t kGoldenRatio = 0x9e3779b97f4a7c15;
  return (std::rotl(hash, 23) ^ value) * kGoldenRatio;
}

Origin OriginOfSource(const LoadedModel& loaded, const Tensor& tensor) {
  constexpr uint64_t kSampleBytes = 256;
  Origin origin;
  size_t hash = MixHash(1, tensor.type_code);
  for (const int64_t size : tensor.stored_shape) hash = MixHash(hash, size);
  origin.hashes.fill(hash);
  if (!tensor.buffer) return origin;
  const Buffer& buffer = loaded.model.buffers[*tensor.buffer];
  if (buffer.external_file.empty())
    origin.hashes[kWithWeights] = origin.hashes[kWithWeightsAndInputNames] =
        std::hash<std::string_view>()(loaded.data.view().substr(
            buffer.offset, std::min(buffer.size, kSampleBytes)));
  return origin;
}

// `origins` has those of the operator's inputs.
Origin OriginOfResult(const std::string& name, const Operator& op,
                      const std::vector<Origin>& origins) {
  Origin result;
  result.hashes.fill(std::hash<std::string>()(name));
  const bool commutes = std::ranges::count(kCommutativeOps, name) > 0;
  for (const int32_t input : op.inputs) {
    if (input == kOmittedTensor) continue;
    for (size_t kind = 0; kind < result.hashes.size(); ++kind) {
      size_t& hash = result.hashes[kind];
      const size_t operand = origins[input].hashes[kind];
      hash = commutes ? hash + MixHash(1, operand) : MixHash(hash, operand);
    }
  }
  if (std::ranges::count(kActivations, name) > 0) result.activation = name;
  if (std::ranges::count(kPassingOps, name) > 0 && !op.inputs.empty() &&
      op.inputs[0] != kOmittedTensor)
    result.activation = origins[op.inputs[0]].activation;
  return result;
}

// Records the operator as a reader of each of its inputs.
void AddReader(const std::string& name, const Operator& op,
               const Subgraph& subgraph, std::vector<Origin>& origins) {
  const bool commutes = std::ranges::count(kCommutativeOps, name) > 0;
  for (const size_t kind : {kWithWeights, kOpsOnly}) {
    size_t hash = std::hash<std::string>()(name);
    for (const int32_t input : op.inputs) {
      if (input != kOmittedTensor && subgraph.tensors[input].buffer)
        hash = MixHash(hash, origins[input].hashes[kind]);
    }
    for (size_t slot = 0; slot < op.inputs.size(); ++slot) {
      if (op.inputs[slot] != kOmittedTensor)
        origins[op.inputs[slot]].readers[kind] +=
            MixHash(hash, commutes ? 0 : slot);
    }
  }
}

}  // namespace

// A renamed input counts as having no name, on either side.
OriginTracer::OriginTracer(const LoadedModel& loaded,
                           const std::vector<PortPair>& ports, size_t side)
    : loaded_(loaded), side_(side) {
  for (const PortPair& port : ports) {
    if (port.direction == Direction::kInput && port.is_on_both_sides())
      input_names_[port.sides[side]->subgraph][port.sides[side]->tensor_index] =
          port.name;
  }
}

Origin OriginTracer::Find(const PortPair& pair) {
  const PortSide& port = *pair.sides[side_];
  std::vector<Origin>& origins = traced_[port.subgraph];
  if (origins.empty()) origins = Trace(port.subgraph);
  return origins[port.tensor_index];
}

// Gives an origin for each tensor. Operators are stored in the order in which
// they run.
std::vector<Origin> OriginTracer::Trace(uint32_t subgraph_index) {
  const Subgraph& subgraph = loaded_.model.subgraphs[subgraph_index];
  std::vector<Origin> origins;
  origins.reserve(subgraph.tensors.size());
  for (const Tensor& tensor : subgraph.tensors)
    origins.push_back(OriginOfSource(loaded_, tensor));
  for (const auto& [tensor, name] : input_names_[subgraph_index])
    origins[tensor].hashes[kWithWeightsAndInputNames] =
        std::hash<std::string_view>()(name);
  for (const Operator& op : subgraph.operators) {
    const std::string& name = loaded_.model.op_types[op.type].name;
    AddReader(name, op, subgraph, origins);
    Origin result = OriginOfResult(name, op, origins);
    if (op.outputs.size() > 1) result.place = std::hash<std::string>()(name);
    for (const int32_t output : op.outputs) {
      // This tells the outputs of one operator apart.
      for (size_t& hash : result.hashes) hash = MixHash(hash, 1);
      if (op.outputs.size() > 1) ++result.place;
      if (output != kOmittedTensor) origins[output] = result;
    }
  }
  return origins;
}

}  // namespace toco_log
