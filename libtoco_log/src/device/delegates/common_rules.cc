// Conditions that several of the delegate's ops have, in its own words.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "libtoco_log/src/advice/kernel_remedies.h"
#include "libtoco_log/src/device/delegates/gpu_node.h"

namespace toco_log {
namespace {

struct InputCounts {
  int constant = 0;
  int runtime = 0;
};

InputCounts CountInputs(const GpuNode& node) {
  InputCounts counts;
  for (Operand input = 0; input < node.view.inputs(); ++input) {
    if (node.view.Has(input))
      ++(node.IsConstant(input) ? counts.constant : counts.runtime);
  }
  return counts;
}

// inputs(N)
void CheckInputs(GpuNode& node, const Arguments& args) {
  if (node.view.inputs() != args[0])
    node.Refuse("operands",
                fmt::format("Expected {} input tensor(s), but node has {}.",
                            args[0], node.view.inputs()),
                kCombineInPairsRemedy);
}

// runtime_inputs(N) or runtime_inputs(LEAST,MOST): those that are not constant.
void CheckRuntimeInputs(GpuNode& node, const Arguments& args) {
  const int count = CountInputs(node).runtime;
  if (count < args[0] || count > args.numbers.back())
    node.Refuse("not_constant",
                fmt::format("Expected {} runtime input tensor(s), but node has "
                            "{} runtime input(s).",
                            fmt::join(args.numbers, " or "), count),
                kFixedOperandsRemedy);
}

// constants(N)
void CheckConstants(GpuNode& node, const Arguments& args) {
  const int count = CountInputs(node).constant;
  if (count != args[0])
    node.Refuse("not_constant",
                fmt::format("Expected {} const input tensor(s), but node has "
                            "{} const input(s).",
                            args[0], count),
                kFixedOperandsRemedy);
}

// two_operands: of which at most one is constant.
void CheckTwoOperands(GpuNode& node, const Arguments& /*args*/) {
  const InputCounts counts = CountInputs(node);
  if (counts.constant + counts.runtime != 2 || counts.runtime == 0)
    node.Refuse("operands", "Op can only handle 1 or 2 operand(s).",
                kFoldConstantRemedy);
}

// constant_axes: input 1.
void CheckConstantAxes(GpuNode& node, const Arguments& /*args*/) {
  if (!node.IsConstant(1) || node.view.Type(1) != ElementType::kInt32)
    node.Refuse("not_constant",
                node.view.op_type().name +
                    " is only supported with constant int32 axes.",
                kConstantAxesRemedy);
}

// positive(NOUN,HEIGHT_OPTION,WIDTH_OPTION)
void CheckPositive(GpuNode& node, const Arguments& args) {
  const int64_t height = node.view.Number(args.words[1]);
  const int64_t width = node.view.Number(args.words[2]);
  if (height <= 0 || width <= 0)
    node.Refuse(
        "option",
        fmt::format("Incorrect {0} values: {0}_height = {1}, {0}_width = {2}",
                    args.words[0], height, width),
        kConvertAgainRemedy);
}

// only(OPTION,VALUE)
void CheckOnly(GpuNode& node, const Arguments& args) {
  const std::string value = node.view.Word(args.words[0]);
  if (value != args.words[1])
    node.Refuse("option",
                fmt::format("Only {} = {} is supported, but node has {}.",
                            args.words[0], args.words[1], value),
                kChangeOptionRemedy);
}

// no_mask(OPTION...)
void CheckNoMask(GpuNode& node, const Arguments& args) {
  for (const std::string_view mask : args.words) {
    if (node.view.Number(mask) != 0)
      node.Refuse(
          "option",
          fmt::format("StridedSlice does not support {} parameter.", mask),
          kSliceEveryAxisRemedy);
  }
}

// activation
void CheckActivation(GpuNode& node, const Arguments& /*args*/) {
  if (node.view.Word("fused_activation_function") == "SIGN_BIT")
    node.Refuse("option", "TfLiteFusedActivation.kTfLiteActSignBit",
                kChangeOptionRemedy);
}

// custom_options: the node has some.
void CheckCustomOptions(GpuNode& node, const Arguments& /*args*/) {
  if (node.view.op().custom_options.size == 0)
    node.Refuse("option", "Unable to retrieve custom_initial_data.",
                kConvertAgainRemedy);
}

// block_size
void CheckBlockSize(GpuNode& node, const Arguments& /*args*/) {
  if (node.view.Number("block_size") <= 1)
    node.Refuse("option", node.view.op_type().name + " block_size must be > 1.",
                kRemoveLayerRemedy);
}

// slice_rank
void CheckSliceRank(GpuNode& node, const Arguments& /*args*/) {
  if (node.view.Rank(0) != 3 && node.view.Rank(0) != 4)
    node.Refuse("rank",
                node.view.op_type().name +
                    " supports for 3 or 4 dimensional tensors only.",
                kSlice4dRemedy);
}

// paddings
void CheckPaddings(GpuNode& node, const Arguments& /*args*/) {
  const Shape& shape = node.view.ShapeOf(1);
  if (shape != Shape{4, 2} && shape != Shape{3, 2})
    node.Refuse(
        "rank",
        fmt::format(
            "Invalid paddings tensor shape: expected 4x2 or 3x2, got {}",
            fmt::join(shape, "x")),
        kPad4dRemedy);
}

// rank_broadcast: the few ways in which ADD and MUL can mix ranks above 1.
void CheckRankBroadcast(GpuNode& node, const Arguments& /*args*/) {
  const NodeView& view = node.view;
  const Operand first = view.Rank(0) >= view.Rank(1) ? 0 : 1;
  const Shape& longer = view.ShapeOf(first);
  const Shape& shorter = view.ShapeOf(1 - first);
  if (shorter.size() <= 1 || shorter.size() == longer.size()) return;
  if (longer.size() == 4 && longer[0] == 1 &&
      (shorter.size() == 3 || shorter == Shape{1, 1}))
    return;
  if (longer.size() == 4 && shorter == Shape{longer[0], longer[3]}) return;
  node.Refuse(
      "shape",
      fmt::format("Doesn't support broadcasting - input0: [{}], input1: [{}]",
                  fmt::join(view.ShapeOf(0), ","),
                  fmt::join(view.ShapeOf(1), ",")),
      kEqualRanksRemedy);
}

}  // namespace

GpuRules::Library GpuCommonRules() {
  static constexpr auto kRules = std::to_array<GpuRule>({
      {"activation", CheckActivation},
      {"block_size", CheckBlockSize},
      {"constant_axes", CheckConstantAxes},
      {"constants", CheckConstants},
      {"custom_options", CheckCustomOptions},
      {"inputs", CheckInputs},
      {"no_mask", CheckNoMask},
      {"only", CheckOnly},
      {"paddings", CheckPaddings},
      {"positive", CheckPositive},
      {"rank_broadcast", CheckRankBroadcast},
      {"runtime_inputs", CheckRuntimeInputs},
      {"slice_rank", CheckSliceRank},
      {"two_operands", CheckTwoOperands},
  });
  return kRules;
}

}  // namespace toco_log
