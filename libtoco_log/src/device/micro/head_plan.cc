#include "libtoco_log/src/device/micro/head_plan.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <string_view>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/device/micro/greedy_planner.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

// Time advances by one for each node, and on entering a subgraph. A subgraph's
// nodes come within the time of each node that calls it.
class HeadPlanner {
 public:
  HeadPlanner(const LoadedModel& loaded, const ModelMemory& memory)
      : loaded_(loaded), model_(loaded.model), memory_(memory) {}

  absl::StatusOr<HeadPlan> Plan() && {
    ListBuffers();
    TOCO_RETURN_IF_ERROR(ReadOfflinePlan());
    TOCO_RETURN_IF_ERROR(MarkLifetimes());
    KeepPlannedBuffers();
    const std::optional<int64_t> head = PlanGreedily(buffers_);
    if (!head) return LimitError("too many tensors are in use at once");
    plan_.arena.head_bytes = *head;
    plan_.buffer_count = std::ssize(buffers_);
    FindPeak();
    return std::move(plan_);
  }

 private:
  struct Place {
    size_t subgraph = 0;
    size_t node = 0;
  };

  // A subgraph that is being walked.
  struct Frame {
    Place place;
    // The time at which the node started, and how many of its calls are done.
    std::optional<int64_t> start = {};
    size_t calls = 0;
  };

  // All tensors, then all scratch buffers.
  void ListBuffers() {
    for (const Subgraph& subgraph : model_.subgraphs) {
      first_tensor_.push_back(buffers_.size());
      for (const Tensor& tensor : subgraph.tensors) {
        buffers_.push_back({.bytes = CountElements(tensor.stored_shape) *
                                     MicroElementBytes(tensor.type)});
        tensors_.push_back(&tensor);
      }
    }
    for (size_t graph = 0; graph < memory_.size(); ++graph) {
      std::vector<size_t>& firsts = first_scratch_.emplace_back();
      for (size_t node = 0; node < memory_[graph].size(); ++node) {
        firsts.push_back(buffers_.size());
        for (const int64_t bytes : memory_[graph][node].scratch)
          buffers_.push_back({.bytes = std::max<int64_t>(bytes, 0)});
        if (!memory_[graph][node].owns_output) continue;
        ForEachBuffer(graph, model_.subgraphs[graph].operators[node].outputs,
                      [](PlannedBuffer& buffer) { buffer.bytes = 0; });
      }
    }
  }

  // Its 32-bit words are a version, a subgraph, a count, and an offset or -1
  // for each tensor of the model.
  absl::Status ReadOfflinePlan() {
    constexpr size_t kHeaderWords = 3;
    const auto found = model_.metadata.find("OfflineMemoryAllocation");
    if (found == model_.metadata.end()) return absl::OkStatus();
    const std::string_view words =
        loaded_.data.view().substr(found->second.offset, found->second.size);
    if (words.size() / 4 < kHeaderWords + tensors_.size() ||
        ElementAt<uint32_t>(words, 2) != tensors_.size())
      return InvalidError(
          "The offline memory plan does not have one offset for each of the {} "
          "tensors",
          tensors_.size());
    for (size_t index = 0; index < tensors_.size(); ++index)
      buffers_[index].offset = ElementAt<int32_t>(words, kHeaderWords + index);
    plan_.arena.has_offline_plan = true;
    return absl::OkStatus();
  }

  void ForEachBuffer(size_t graph, const Indices& tensors, const auto& visit) {
    for (const int32_t index : tensors) {
      if (index != kOmittedTensor)
        visit(buffers_[first_tensor_[graph] + index]);
    }
    steps_ += tensors.size();
  }

  void MarkWritten(size_t graph, const Indices& tensors) {
    ForEachBuffer(graph, tensors, [&](PlannedBuffer& buffer) {
      if (buffer.first < 0) buffer.first = Now();
      buffer.last = Now();
    });
  }

  int64_t Now() const { return std::ssize(places_) - 1; }

  void Enter(size_t graph, std::vector<Frame>& stack) {
    places_.emplace_back();
    MarkWritten(graph, model_.subgraphs[graph].inputs);
    stack.push_back({.place = {graph, 0}});
  }

  void FinishNode(const Operator& op, Frame& frame) {
    const auto [graph, node] = frame.place;
    ForEachBuffer(graph, op.inputs,
                  [&](PlannedBuffer& buffer) { buffer.last = Now(); });
    MarkWritten(graph, op.outputs);
    for (size_t index = 0; index < memory_[graph][node].scratch.size();
         ++index) {
      PlannedBuffer& scratch = buffers_[first_scratch_[graph][node] + index];
      if (scratch.first < 0) scratch.first = *frame.start;
      scratch.last = Now();
    }
    frame = {.place = {graph, node + 1}};
  }

  absl::Status MarkLifetimes() {
    // Subgraphs that are called from many places multiply the work.
    const size_t max_steps =
        1'000'000 + (64 * (buffers_.size() + CountOperators(model_)));
    std::vector<Frame> stack;
    for (Enter(0, stack); !stack.empty(); ++steps_) {
      if (stack.size() > model_.subgraphs.size())
        return InvalidError("A subgraph calls itself");
      if (steps_ > max_steps)
        return LimitError("its subgraphs are called too often");
      Frame& frame = stack.back();
      const Subgraph& subgraph = model_.subgraphs[frame.place.subgraph];
      if (frame.place.node == subgraph.operators.size()) {
        MarkWritten(frame.place.subgraph, subgraph.outputs);
        stack.pop_back();
        continue;
      }
      const Operator& op = subgraph.operators[frame.place.node];
      if (!frame.start) {
        places_.emplace_back(frame.place);
        frame.start = Now();
        if (stack.size() == 1) main_starts_.push_back(Now());
        MarkWritten(frame.place.subgraph, op.outputs);
      }
      if (frame.calls < op.called_subgraphs.size()) {
        Enter(op.called_subgraphs[frame.calls++], stack);
      } else {
        FinishNode(op, frame);
      }
    }
    return absl::OkStatus();
  }

  // Drops constants and empty tensors, and moves variables to the tail.
  void KeepPlannedBuffers() {
    tensors_.resize(buffers_.size());
    size_t kept = 0;
    for (size_t index = 0; index < buffers_.size(); ++index) {
      const Tensor* tensor = tensors_[index];
      const PlannedBuffer buffer = buffers_[index];
      if (tensor != nullptr && tensor->is_variable) {
        if (buffer.offset < 0) {
          plan_.variables.push_back(buffer.bytes);
          continue;
        }
      } else if (tensor != nullptr && (tensor->buffer || buffer.bytes == 0)) {
        continue;
      }
      tensors_[kept] = tensor;
      buffers_[kept] = buffer;
      buffers_[kept++].bytes = AlignUp(buffer.bytes);
    }
    buffers_.resize(kept);
  }

  void FindPeak() {
    Arena& arena = plan_.arena;
    std::vector<int64_t> live(places_.size() + 1);
    for (const PlannedBuffer& buffer : buffers_) {
      live[std::max<int64_t>(buffer.first, 0)] += buffer.bytes;
      live[buffer.last + 1] -= buffer.bytes;
    }
    std::partial_sum(live.begin(), live.end(), live.begin());
    main_starts_.push_back(std::ssize(live));
    for (size_t node = 0; node + 1 < main_starts_.size(); ++node)
      arena.live_bytes.push_back(
          *std::max_element(live.begin() + main_starts_[node],
                            live.begin() + main_starts_[node + 1]));
    std::optional<int64_t> peak;
    for (int64_t time = 0; time <= Now(); ++time) {
      if (places_[time] && (!peak || live[time] > live[*peak])) peak = time;
    }
    if (!peak) return;
    arena.peak_subgraph = places_[*peak]->subgraph;
    arena.peak_node = places_[*peak]->node;
    for (size_t index = 0; index < buffers_.size(); ++index) {
      const PlannedBuffer& buffer = buffers_[index];
      if (buffer.first > *peak || buffer.last < *peak) continue;
      arena.peak_buffers.push_back(
          {tensors_[index] != nullptr ? tensors_[index]->name : "scratch",
           static_cast<uint64_t>(buffer.offset),
           static_cast<uint64_t>(buffer.bytes)});
    }
    std::ranges::stable_sort(arena.peak_buffers, std::greater(),
                             &Arena::Buffer::bytes);
  }

  const LoadedModel& loaded_;
  const Model& model_;
  const ModelMemory& memory_;
  HeadPlan plan_;
  std::vector<PlannedBuffer> buffers_;
  std::vector<const Tensor*>
      tensors_;  // The tensor of each buffer; null for scratch.
  // Indices in `buffers_`, by subgraph and by node.
  std::vector<size_t> first_tensor_;
  std::vector<std::vector<size_t>> first_scratch_;
  // The node that starts at each time, if one does.
  std::vector<std::optional<Place>> places_;
  // The time at which each node of the first subgraph starts.
  std::vector<int64_t> main_starts_;
  size_t steps_ = 0;
};

}  // namespace

int MicroElementBytes(ElementType type) {
  using enum ElementType;
  if (type == kInt4) return 1;
  if (type == kResource) return 4;
  return type == kFloat8E4M3Fn || type == kFloat8E5M2 ? 0
                                                      : ElementBits(type) / 8;
}

absl::StatusOr<HeadPlan> PlanHead(const LoadedModel& loaded,
                                  const ModelMemory& memory) {
  return HeadPlanner(loaded, memory).Plan();
}

}  // namespace toco_log
