// The head of Micro's arena: when each buffer is in use, and where it lies.

#ifndef LIBTOCO_LOG_SRC_DEVICE_MICRO_HEAD_PLAN_H_
#define LIBTOCO_LOG_SRC_DEVICE_MICRO_HEAD_PLAN_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/device/device_check.h"
#include "libtoco_log/src/device/micro/micro_kernels.h"

namespace toco_log {

// The memory of each node, by subgraph.
using ModelMemory = std::vector<std::vector<NodeMemory>>;

// Micro aligns each buffer to 16 bytes.
constexpr int64_t AlignUp(int64_t bytes, int64_t alignment = 16) {
  return (bytes + alignment - 1) / alignment * alignment;
}

// The size of one element in the arena. 0 for a type that Micro cannot hold.
int MicroElementBytes(ElementType type);

struct HeadPlan {
  // The arena, without the sizes of its tail and of the whole.
  Arena arena;
  // How many buffers the planner has to place.
  int64_t buffer_count = 0;
  // The sizes of the variable tensors that go to the tail.
  std::vector<int64_t> variables;
};

// No size may be negative. Fails with ResourceExhausted if the model is too
// large to plan, and otherwise with the reason why Micro cannot plan it.
absl::StatusOr<HeadPlan> PlanHead(const LoadedModel& loaded,
                                  const ModelMemory& memory);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_MICRO_HEAD_PLAN_H_
