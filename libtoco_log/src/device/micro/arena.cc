#include "libtoco_log/src/device/micro/arena.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "libtoco_log/base/status.h"

namespace toco_log {
namespace {

// The sizes of Micro's own structures.
constexpr int64_t kAllocatorsBytes = 124;  // Three allocators and the planner.
constexpr int64_t kPointerBytes = 4;
constexpr int64_t kSubgraphBytes = 8;
constexpr int64_t kEvalTensorBytes = 12;
constexpr int64_t kNodeBytes = 32;
constexpr int64_t kFullTensorBytes = 40;
constexpr int64_t kQuantizationBytes =
    16;  // Each zero point takes 4 bytes more.
constexpr int64_t kScratchRequestBytes = 12;
constexpr int64_t kSpareScratchRequests = 12;
constexpr int64_t kLifetimeBytes = 24;
constexpr int64_t kPlannerEntryBytes = 40;

// The view of a tensor that Prepare or the application gets.
int64_t FullTensorBytes(const Tensor& tensor) {
  if (!tensor.quantization) return kFullTensorBytes;
  return kFullTensorBytes + kQuantizationBytes +
         (4 * std::ssize(tensor.quantization->scales));
}

// An upper bound: some kernels open an operand twice, and others not at all.
int64_t PrepareBytes(const Subgraph& subgraph, const Operator& op) {
  constexpr int64_t kSecondViewBytes =
      kFullTensorBytes + kQuantizationBytes + 4;
  int64_t bytes = 0;
  for (const Indices* list : {&op.inputs, &op.outputs}) {
    for (const int32_t index : *list) {
      if (index != kOmittedTensor)
        bytes += FullTensorBytes(subgraph.tensors[index]) + kSecondViewBytes;
    }
  }
  return bytes;
}

// The tail grows down from the arena's end and is never freed. Temporary data
// lie at the arena's start, where the head goes in the end.
class ArenaSimulation {
 public:
  ArenaSimulation(const Model& model, const ModelMemory& memory)
      : model_(model), memory_(memory) {}

  Arena Run(HeadPlan plan) && {
    CreateNodes();
    PrepareNodes();
    tail_ += kPointerBytes * scratch_count_;
    for (const int64_t bytes : plan.variables) AddBuffer(bytes);
    const int64_t lifetimes =
        (kPointerBytes * std::ssize(model_.subgraphs)) +
        (kLifetimeBytes * (tensor_count_ + scratch_count_));
    NeedTemporary(AlignUp(RequestBytes() + lifetimes) +
                  (kPlannerEntryBytes * plan.buffer_count));
    const Subgraph& main = model_.subgraphs.front();
    for (const Indices* ports : {&main.inputs, &main.outputs}) {
      AddBuffer(kPointerBytes * std::ssize(*ports));
      for (const int32_t index : *ports)
        tail_ += FullTensorBytes(main.tensors[index]);
    }
    NeedTemporary(static_cast<int64_t>(plan.arena.head_bytes));
    plan.arena.tail_bytes = tail_;
    plan.arena.bytes = peak_;
    return std::move(plan.arena);
  }

 private:
  void CreateNodes() {
    for (const Subgraph& subgraph : model_.subgraphs) {
      tensor_count_ += std::ssize(subgraph.tensors);
      tail_ += kSubgraphBytes +
               (kEvalTensorBytes * std::ssize(subgraph.tensors)) +
               (kNodeBytes * std::ssize(subgraph.operators));
    }
    for (const auto& nodes : memory_) {
      for (const NodeMemory& node : nodes)
        tail_ = AlignUp(tail_ + node.options, node.options < 4 ? 1 : 4);
    }
    for (const auto& nodes : memory_) {
      for (const NodeMemory& node : nodes) {
        if (node.data > 0) AddBuffer(node.data);
      }
    }
  }

  void PrepareNodes() {
    for (size_t graph = 0; graph < memory_.size(); ++graph) {
      const Subgraph& subgraph = model_.subgraphs[graph];
      for (size_t index = 0; index < memory_[graph].size(); ++index) {
        const NodeMemory& node = memory_[graph][index];
        for (const int64_t bytes : node.persistent) AddBuffer(bytes);
        NeedTemporary(RequestBytes() +
                      PrepareBytes(subgraph, subgraph.operators[index]) +
                      node.temporary);
        scratch_count_ += std::ssize(node.scratch);
      }
    }
    tail_ = AlignUp(tail_, kPointerBytes);
  }

  void AddBuffer(int64_t bytes) {
    tail_ = AlignUp(tail_ + std::max<int64_t>(bytes, 0));
  }
  void NeedTemporary(int64_t bytes) {
    peak_ = std::max(peak_, AlignUp(bytes) + AlignUp(tail_));
  }
  int64_t RequestBytes() const {
    return kScratchRequestBytes * (scratch_count_ + kSpareScratchRequests);
  }

  const Model& model_;
  const ModelMemory& memory_;
  int64_t tail_ = kAllocatorsBytes;
  int64_t peak_ = 0;
  int64_t tensor_count_ = 0;
  int64_t scratch_count_ = 0;
};

}  // namespace

absl::StatusOr<Arena> SizeArena(const LoadedModel& loaded,
                                const ModelMemory& memory) {
  TOCO_ASSIGN_OR_RETURN(HeadPlan plan, PlanHead(loaded, memory));
  return ArenaSimulation(loaded.model, memory).Run(std::move(plan));
}

}  // namespace toco_log
