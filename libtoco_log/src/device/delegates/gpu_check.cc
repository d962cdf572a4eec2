// Follows the GPU delegate's GetOpsToReplace, with quantized ops allowed and
// one partition.

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/src/advice/kernel_remedies.h"
#include "libtoco_log/src/advice/missing_kernel.h"
#include "libtoco_log/src/advice/op_remedies.h"
#include "libtoco_log/src/device/delegates/gpu_node.h"
#include "libtoco_log/src/device/delegates/partition.h"
#include "libtoco_log/src/device/rules/kernel_rules.h"
#include "libtoco_log/src/device/runtime_checks.h"
#include "libtoco_log/src/model/ops/table_lookup.h"

namespace toco_log {
namespace {

struct GpuRow {
  std::string_view op;
  std::string_view kind;
  int max_version;
  std::string_view rules;
  std::string_view more_input_types;
  std::string_view more_output_types;

  constexpr std::string_view key() const { return op; }
};

constexpr auto kGpuKernels = std::to_array<GpuRow>({
#include "libtoco_log/src/device/tables/gpu_kernels.inc"
});

struct ParsedGpuRow {
  explicit ParsedGpuRow(const GpuRow& row)
      : rules(row.rules, std::array{GpuCommonRules(), GpuOpRules()}),
        input_types(ParseTypeSet(kUsualTypes) |
                    ParseTypeSet(row.more_input_types)),
        output_types(ParseTypeSet(kUsualTypes) |
                     ParseTypeSet(row.more_output_types)) {}

  // The last three are not in the arena, and the delegate overlooks them.
  static constexpr std::string_view kUsualTypes =
      "f16/f32/i8/u8/string/resource/variant";

  GpuRules rules;
  TypeSet input_types;
  TypeSet output_types;
};

bool DequantizesHalfConstant(const Model& model, const Operator& op) {
  if (model.op_types[op.type].name != "DEQUANTIZE" || op.inputs.empty() ||
      op.inputs[0] == kOmittedTensor)
    return false;
  const Tensor& input = model.subgraphs.front().tensors[op.inputs[0]];
  return input.buffer && input.type == ElementType::kFloat16;
}

std::vector<TensorUses> FindTensorUses(const Model& model) {
  const Subgraph& main = model.subgraphs.front();
  std::vector<TensorUses> uses(main.tensors.size());
  for (size_t node = 0; node < main.operators.size(); ++node) {
    const Operator& op = main.operators[node];
    for (const int32_t index : op.inputs) {
      if (index != kOmittedTensor && uses[index].reads++ == 0)
        uses[index].first_reader = node;
    }
    for (const int32_t index : op.outputs) {
      if (index == kOmittedTensor) continue;
      ++uses[index].writes;
      uses[index].is_half_constant = DequantizesHalfConstant(model, op);
    }
  }
  return uses;
}

std::string_view RemedyForGpuType(ElementType type) {
  if (type == ElementType::kInt16) return kGpuInt16Remedy;
  return kGpuFloatRemedy;
}

void CheckTypesAndRanks(const ParsedGpuRow& kernel, GpuNode& node) {
  constexpr int kMaxRank = 4;
  const NodeView& view = node.view;
  const auto refuse = [&](const char* cause, std::string_view detail,
                          std::string_view remedy) {
    node.Refuse(
        cause,
        fmt::format(
            "OP is supported, but tensor type/shape isn't compatible ({}).",
            detail),
        remedy);
  };
  view.ForEachOperand([&](Operand operand) {
    const ElementType type = view.Type(operand);
    const TypeSet allowed =
        operand >= 0 ? kernel.input_types : kernel.output_types;
    if (view.Rank(operand) > kMaxRank)
      refuse("rank", fmt::format("{} dimensions", view.Rank(operand)),
             kLowerRankRemedy);
    if ((allowed & TypeBit(type)) == 0 && !node.IsConstant(operand) &&
        !view.At(operand).is_variable)
      refuse("types", ElementTypeName(type), RemedyForGpuType(type));
  });
}

void CheckGpuNode(GpuNode& node) {
  const OpType& type = node.view.op_type();
  const GpuRow* row = FindRow<kGpuKernels>(std::string_view(type.name));
  if (row == nullptr || row->kind != OpKindName(type.kind)) {
    node.Refuse("no_kernel", "Operation is not supported.",
                RemedyForMissingKernel(Target::kGpu, type));
    return;
  }
  if (row->max_version > 0 && type.version > row->max_version) {
    node.Refuse("version",
                fmt::format("Max version supported: {}. Requested version {}.",
                            row->max_version, *type.version),
                WithOpRemedies({.name = type.name, .version = *type.version},
                               kGpuVersionRemedy));
    return;
  }
  const auto& kernel = ParsedRow<ParsedGpuRow, kGpuKernels>(*row);
  kernel.rules.Apply(node.view.Type(0), node);
  CheckTypesAndRanks(kernel, node);
}

}  // namespace

void CheckGpu(const LoadedModel& loaded, const OwnOps& own,
              DeviceCheck& result) {
  const Model& model = loaded.model;
  const std::vector<TensorUses> uses = FindTensorUses(model);
  std::vector<bool> is_supported(result.nodes);
  for (size_t index = 0; index < result.nodes; ++index) {
    GpuNode node = {NodeView(loaded, 0, index, result), uses};
    if (DequantizesHalfConstant(model, node.view.op())) continue;
    CheckGpuNode(node);
    is_supported[index] = !node.view.is_refused();
  }
  // Only then does it also take the nodes that dequantize float16 constants.
  if (result.problems.empty()) {
    result.gpu_nodes.resize(result.nodes);
    std::iota(result.gpu_nodes.begin(), result.gpu_nodes.end(), 0);
  } else {
    result.gpu_nodes = FindLargestPartition(model, is_supported);
  }

  // The interpreter has to load the model first. A custom op needs no kernel
  // for that: the delegate either takes it, or has refused it above.
  OwnOps trusted = own;
  for (size_t type = 0; type < trusted.size(); ++type) {
    if (model.op_types[type].kind != OpKind::kBuiltIn) trusted[type] = true;
  }
  DeviceCheck load;
  CheckLiteRt(loaded, trusted, load);
  for (DeviceProblem& problem : load.problems) {
    problem.cause = "load";
    problem.reason.insert(0, "LiteRT does not load the model: ");
    result.problems.push_back(std::move(problem));
  }
}

}  // namespace toco_log
