// Follows MicroInterpreter's AllocateTensors, and one Invoke.

#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/advice/kernel_remedies.h"
#include "libtoco_log/src/advice/missing_kernel.h"
#include "libtoco_log/src/device/micro/arena.h"
#include "libtoco_log/src/device/micro/micro_kernels.h"
#include "libtoco_log/src/device/runtime_checks.h"

namespace toco_log {
namespace {

// Returns whether every tensor has a size.
bool CheckTensorStorage(const Model& model, DeviceCheck& result) {
  bool has_sizes = true;
  for (size_t graph = 0; graph < model.subgraphs.size(); ++graph) {
    for (const Tensor& tensor : model.subgraphs[graph].tensors) {
      const auto refuse = [&](const char* cause, std::string reason,
                              std::string_view remedy) {
        result.problems.push_back({.subgraph = graph,
                                   .layer = tensor.name,
                                   .cause = cause,
                                   .reason = std::move(reason),
                                   .remedy = std::string(remedy)});
      };
      if (MicroElementBytes(tensor.type) == 0) {
        refuse("tensor_type",
               fmt::format("A tensor cannot have the type {}",
                           ElementTypeName(tensor.type)),
               kNumericTensorsRemedy);
        has_sizes = false;
      }
      if (tensor.sparsity)
        refuse("sparse", "Sparse weights would be read as dense ones",
               kDenseWeightsRemedy);
      if (tensor.buffer &&
          (!model.buffers[*tensor.buffer].external_file.empty() ||
           model.metadata.contains("buffer_location")))
        refuse("outside_weights",
               "Weights outside the FlatBuffer would not be read",
               kInlineWeightsRemedy);
      has_sizes = has_sizes && !HasDynamicSize(tensor.stored_shape);
    }
  }
  return has_sizes;
}

// What the interpreter asks of every node, whatever its kernel.
void CheckAnyNode(NodeView& node) {
  if (node.op_type().kind == OpKind::kBuiltIn &&
      node.op().custom_options.size > 0)
    node.Refuse("option", "A built-in op cannot have custom options",
                kConvertAgainRemedy);
  for (const int32_t index : node.op().intermediates) {
    if (CountElements(node.subgraph().tensors[index].stored_shape) == 0)
      continue;
    node.Refuse("operands", "An intermediate tensor must be empty",
                kConvertAgainRemedy);
    break;
  }
  if (node.op_type().name == "RESHAPE") return;  // Its own rule covers this.
  for (Operand output = kOutput; output >= -node.outputs(); --output) {
    const Shape& shape = node.ShapeOf(output);
    if (shape == Shape{0} ||
        std::ranges::all_of(shape, [](int64_t size) { return size > 0; }))
      continue;
    node.Refuse(
        "dynamic",
        fmt::format(
            "Dynamic tensors are not supported: {} has the stored shape [{}]",
            OperandName(output), fmt::join(shape, ",")),
        kStaticShapesRemedy);
  }
}

void AddArena(const LoadedModel& loaded, const ModelMemory& memory,
              DeviceCheck& result) {
  absl::StatusOr<Arena> arena = SizeArena(loaded, memory);
  if (absl::IsResourceExhausted(arena.status())) {
    result.not_checked.push_back(
        fmt::format("the arena ({})", MessageOf(arena.status())));
  } else if (!arena.ok()) {
    result.problems.push_back({.cause = "plan",
                               .reason = std::string(MessageOf(arena.status())),
                               .remedy = std::string(kConvertAgainRemedy)});
  } else if (arena->bytes > INT32_MAX) {
    result.problems.push_back(
        {.cause = "plan",
         .reason = "The arena would be past the limit of 2 GiB",
         .remedy = std::string(kSmallerModelRemedy)});
  } else {
    result.arena = *std::move(arena);
  }
}

}  // namespace

void CheckMicro(const LoadedModel& loaded, const OwnOps& own,
                DeviceCheck& result) {
  const Model& model = loaded.model;
  std::vector<const MicroRow*> kernels(model.op_types.size());
  std::ranges::transform(
      model.op_types, kernels.begin(),
      [](const OpType& type) { return FindMicroKernel(type.name, type.kind); });
  const bool has_sizes = CheckTensorStorage(model, result);
  bool has_kernels = true;
  bool is_partial = false;
  ResourceVariables variables;
  ModelMemory memory(model.subgraphs.size());
  for (size_t graph = 0; graph < memory.size(); ++graph) {
    memory[graph].resize(model.subgraphs[graph].operators.size());
    for (size_t index = 0; index < memory[graph].size(); ++index) {
      NodeView node(loaded, graph, index, result);
      const MicroRow* kernel = kernels[node.op().type];
      if (kernel != nullptr)
        memory[graph][index] = MicroNodeMemory(*kernel, node, variables);
      is_partial |= kernel == nullptr;
      if (own[node.op().type]) continue;
      const OpType& type = node.op_type();
      if (kernel == nullptr) {
        node.Refuse("no_kernel",
                    DescribeMissingKernel(Target::kMicro, type.name, type.kind),
                    RemedyForMissingKernel(Target::kMicro, type));
        has_kernels = false;
      } else {
        CheckMicroNode(*kernel, node);
        CheckAnyNode(node);
      }
    }
  }
  if (!has_kernels || !result.not_checked.empty()) return;
  if (has_sizes) {
    AddArena(loaded, memory, result);
    if (result.arena) result.arena->is_partial = is_partial;
  } else if (result.problems.empty()) {
    result.problems.push_back(
        {.cause = "dynamic",
         .reason = "A tensor's stored shape has a negative size",
         .remedy = std::string(kStaticShapesRemedy)});
  }
}

}  // namespace toco_log
