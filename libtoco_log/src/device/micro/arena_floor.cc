#include "libtoco_log/src/device/micro/arena_floor.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace toco_log {
namespace {

// A size that is not fixed counts as 1. The cap keeps any sum in range.
uint64_t LeastTensorBytes(const Shape& shape, ElementType type) {
  constexpr uint64_t kCap = uint64_t{1} << 36;
  Tensor least = {.name = "", .shape = shape, .buffer = {}, .type = type};
  std::ranges::replace(*least.shape, -1, 1);
  return std::min(BytesByShape(least), kCap);
}

uint64_t PeakBytesInUse(const Subgraph& graph, bool may_overlap) {
  struct Lifetime {
    size_t first = 0;
    size_t last = 0;
  };
  // The step 0 is before the first operator, and `end` is after the last.
  const size_t end = graph.operators.size() + 1;
  std::vector<std::optional<Lifetime>> lifetimes(graph.tensors.size());
  const auto use = [&](const Indices& indices, size_t step) {
    for (const int32_t index : indices) {
      if (index == kOmittedTensor || graph.tensors[index].buffer) continue;
      lifetimes[index] = {lifetimes[index] ? lifetimes[index]->first : step,
                          step};
    }
  };
  use(graph.inputs, 0);
  for (size_t step = 1; const Operator& op : graph.operators) {
    use(op.inputs, step);
    use(op.outputs, step++);
  }
  use(graph.outputs, end);

  std::vector<uint64_t> gained(end + 1);
  std::vector<uint64_t> freed(end + 1);
  uint64_t peak = 0;
  for (size_t index = 0; index < lifetimes.size(); ++index) {
    if (!lifetimes[index]) continue;
    const Tensor& tensor = graph.tensors[index];
    const uint64_t bytes = LeastTensorBytes(tensor.stored_shape, tensor.type);
    gained[lifetimes[index]->first] += bytes;
    freed[lifetimes[index]->last] += bytes;
    peak = std::max(peak, bytes);
  }
  for (uint64_t step = 0, in_use = 0; step <= end && !may_overlap; ++step) {
    in_use += gained[step];
    peak = std::max(peak, in_use);
    in_use -= freed[step];
  }
  return peak;
}

}  // namespace

uint64_t LeastArenaBytes(const Model& model) {
  const Subgraph& main = model.subgraphs.front();
  // An offline plan may place tensors inside each other, as Vela's does.
  if (!IsGraph(model))
    return PeakBytesInUse(main,
                          model.metadata.contains("OfflineMemoryAllocation"));
  uint64_t most = 0;
  for (const Signature& entry : EntryPoints(model)) {
    uint64_t bytes = 0;
    for (const Signature::Port& port : entry.inputs) {
      const Tensor& input =
          model.subgraphs[entry.subgraph].tensors[port.tensor];
      if (input.shape)
        bytes += LeastTensorBytes(*input.shape, ElementType::kInt8);
    }
    most = std::max(most, bytes);
  }
  return most;
}

}  // namespace toco_log
