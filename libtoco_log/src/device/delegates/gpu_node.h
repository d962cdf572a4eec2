// This folder predicts which nodes a delegate takes.

#ifndef LIBTOCO_LOG_SRC_DEVICE_DELEGATES_GPU_NODE_H_
#define LIBTOCO_LOG_SRC_DEVICE_DELEGATES_GPU_NODE_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/src/device/rules/node_view.h"
#include "libtoco_log/src/device/rules/rule_call.h"

namespace toco_log {

// How one tensor of the first subgraph is wired.
struct TensorUses {
  int writes = 0;
  int reads = 0;
  size_t first_reader = 0;
  // It is a float16 constant after DEQUANTIZE. The delegate reads the constant.
  bool is_half_constant = false;
};

// A node as the GPU delegate sees it.
struct GpuNode {
  const TensorUses& UsesOf(Operand operand) const {
    static constexpr TensorUses kNone;
    return view.Has(operand) ? uses[view.TensorIndex(operand)] : kNone;
  }
  bool IsConstant(Operand input) const {
    return view.IsConstant(input) || UsesOf(input).is_half_constant;
  }

  // The delegate gives only the first reason.
  void Refuse(std::string_view cause, std::string reason,
              std::string_view remedy) {
    if (!view.is_refused()) view.Refuse(cause, std::move(reason), remedy);
  }

  NodeView view;
  const std::vector<TensorUses>& uses;
};

using GpuRule = NamedRule<GpuNode>;
using GpuRules = RuleList<GpuNode>;

// The functions that tables/gpu_kernels.tsv can name.
GpuRules::Library GpuCommonRules();
GpuRules::Library GpuOpRules();

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_DELEGATES_GPU_NODE_H_
