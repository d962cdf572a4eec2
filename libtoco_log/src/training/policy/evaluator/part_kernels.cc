// Ops that cut a tensor into parts, or join parts.

#include <algorithm>
#include <array>
#include <numeric>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/training/policy/evaluator/kernel.h"
#include "libtoco_log/src/training/policy/evaluator/strided_copy.h"

namespace toco_log::evaluator {
namespace {

absl::StatusOr<Value> Concatenate(const OpContext& op, size_t axis) {
  const Value& first = op.inputs[0];
  Shape shape = first.shape;
  shape[axis] = 0;
  for (const Value& part : op.inputs) {
    if (part.type != first.type || part.rank() != first.rank())
      return MismatchError(op);
    Shape across = part.shape;
    across[axis] = shape[axis];
    if (across != shape) return MismatchError(op);
    shape[axis] += part.shape[axis];
  }
  TOCO_ASSIGN_OR_RETURN(
      Value result,
      op.builder.Allocate(first.type, shape,
                          std::ranges::all_of(op.inputs, &Value::is_constant)));
  Layout place = DenseLayout(shape);
  for (const Value& part : op.inputs) {
    TOCO_RETURN_IF_ERROR(CopyBox(op.builder, part.shape, part,
                                 DenseLayout(part.shape), result, place));
    place.start += part.shape[axis] * place.strides[axis];
  }
  return result;
}

absl::Status PlanConcatenation(OpContext& op) {
  TOCO_RETURN_IF_ERROR(op.RequireOption("fused_activation_function", "NONE"));
  TOCO_ASSIGN_OR_RETURN(const size_t axis,
                        ResolveAxis(op.Option("axis"), op.inputs[0].rank()));
  return op.Yield(Concatenate(op, axis));
}

absl::Status PlanPack(OpContext& op) {
  const size_t rank = op.inputs[0].rank();
  TOCO_ASSIGN_OR_RETURN(const size_t axis,
                        ResolveAxis(op.Option("axis"), rank + 1));
  for (Value& part : op.inputs) {
    if (part.rank() != rank) return MismatchError(op);
    part.shape.insert(part.shape.begin() + axis, 1);
  }
  return op.Yield(Concatenate(op, axis));
}

// Yields consecutive parts of `input` that have `sizes` along `axis`.
absl::Status YieldParts(OpContext& op, const Value& input, size_t axis,
                        const Shape& sizes) {
  if (std::ranges::any_of(sizes, [](int64_t size) { return size < 0; }) ||
      std::reduce(sizes.begin(), sizes.end()) != input.shape[axis])
    return MismatchError(op);
  for (int64_t start = 0; const int64_t size : sizes) {
    TOCO_RETURN_IF_ERROR(
        op.Yield(TakeRange(op.builder, input, axis, start, size)));
    start += size;
  }
  return absl::OkStatus();
}

absl::Status PlanUnpack(OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(const size_t axis,
                        ResolveAxis(op.Option("axis"), input.rank()));
  TOCO_RETURN_IF_ERROR(
      YieldParts(op, input, axis, Shape(op.source.outputs.size(), 1)));
  for (Value& part : op.outputs) part.shape.erase(part.shape.begin() + axis);
  return absl::OkStatus();
}

absl::Status PlanSplit(OpContext& op) {
  const Value& input = op.inputs[1];
  TOCO_ASSIGN_OR_RETURN(const int64_t given, op.Integer(0));
  TOCO_ASSIGN_OR_RETURN(const size_t axis, ResolveAxis(given, input.rank()));
  const int64_t parts = std::ssize(op.source.outputs);
  return YieldParts(op, input, axis, Shape(parts, input.shape[axis] / parts));
}

absl::Status PlanSplitV(OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(Shape sizes, op.Integers(1, op.source.outputs.size()));
  TOCO_ASSIGN_OR_RETURN(const int64_t given, op.Integer(2));
  TOCO_ASSIGN_OR_RETURN(const size_t axis, ResolveAxis(given, input.rank()));
  if (auto* const rest = std::ranges::find(sizes, -1); rest != sizes.end())
    *rest += input.shape[axis] - std::reduce(sizes.begin(), sizes.end());
  return YieldParts(op, input, axis, sizes);
}

absl::Status PlanPad(OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(const Shape margins, op.Integers(1));
  if (margins.size() != 2 * input.rank() ||
      std::ranges::any_of(margins, [](int64_t size) { return size < 0; }))
    return MismatchError(op);
  Shape shape = input.shape;
  for (size_t side = 0; side < margins.size(); ++side)
    shape[side / 2] += margins[side];
  TOCO_ASSIGN_OR_RETURN(
      const Value result,
      op.builder.Allocate(input.type, shape,
                          std::ranges::all_of(op.inputs, &Value::is_constant)));
  Layout place = DenseLayout(shape);
  if (op.inputs.size() == 3) {
    const Value& filler = op.inputs[2];
    if (filler.type != input.type || filler.count() != 1)
      return MismatchError(op);
    TOCO_RETURN_IF_ERROR(CopyBox(op.builder, shape, filler,
                                 {Shape(shape.size(), 0)}, result, place));
  }
  for (size_t axis = 0; axis < shape.size(); ++axis)
    place.start += margins[2 * axis] * place.strides[axis];
  TOCO_RETURN_IF_ERROR(CopyBox(op.builder, input.shape, input,
                               DenseLayout(input.shape), result, place));
  return op.Yield(result);
}

constexpr auto kPartKernels = std::to_array<Kernel>({
    {"CONCATENATION", 1, kAnyInputCount, PlanConcatenation},
    {"PACK", 1, kAnyInputCount, PlanPack},
    {"PAD", 2, 3, PlanPad},
    {"PADV2", 2, 3, PlanPad},
    {"SPLIT", 2, 2, PlanSplit},
    {"SPLIT_V", 3, 3, PlanSplitV},
    {"UNPACK", 1, 1, PlanUnpack},
});

}  // namespace

std::span<const Kernel> PartKernels() { return kPartKernels; }

}  // namespace toco_log::evaluator
