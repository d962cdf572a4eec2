// This folder predicts whether TFLite Micro runs a model, and in what arena.
//
// The kernels of TFLite Micro, from tables/micro_kernels.tsv.

#ifndef LIBTOCO_LOG_SRC_DEVICE_MICRO_MICRO_KERNELS_H_
#define LIBTOCO_LOG_SRC_DEVICE_MICRO_MICRO_KERNELS_H_

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/src/device/rules/kernel_rules.h"

namespace toco_log {

// What one node's kernel takes from the arena, in bytes, in the order it asks.
struct NodeMemory {
  using Sizes = absl::InlinedVector<int64_t, 2>;

  int64_t options = 0;  // The size of the node's parsed options.
  int64_t data = 0;     // From Init.
  Sizes persistent;     // From Prepare.
  Sizes scratch;
  // Held only while Prepare runs, beyond one view of each operand.
  int64_t temporary = 0;
  // Whether the output lies in the kernel's own data, and so is not planned.
  bool owns_output = false;
};

// What earlier nodes have done with resource variables.
struct ResourceVariables {
  using Name = std::pair<std::string, std::string>;  // Container and name.

  std::map<const Tensor*, Name> name_by_handle;
  std::set<Name> allocated;
};

struct MicroRow {
  std::string_view op;
  std::string_view kind;
  std::string_view resolver_method;
  std::string_view operands;
  std::string_view types;
  int max_rank;
  std::string_view rules;
  int options_bytes;
  int data_bytes;
  std::string_view memory;

  constexpr std::string_view key() const { return op; }
};

// Null if Micro has no such kernel. It does not look at versions.
const MicroRow* FindMicroKernel(std::string_view op, OpKind kind);

void CheckMicroNode(const MicroRow& kernel, NodeView& node);
NodeMemory MicroNodeMemory(const MicroRow& kernel, const NodeView& node,
                           ResourceVariables& variables);

// The functions that the columns `rules` and `memory` can name.
struct MemoryRequest {
  const NodeView& node;
  NodeMemory& memory;
  ResourceVariables& variables;
};
using MemoryRule = NamedRule<MemoryRequest>;
using MemoryRules = RuleList<MemoryRequest>;

NodeRules::Library MicroRules();
MemoryRules::Library KernelMemoryRules();
MemoryRules::Library SignalMemoryRules();

// The op of each kernel.
std::vector<std::string_view> MicroOpNames();

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_MICRO_MICRO_KERNELS_H_
