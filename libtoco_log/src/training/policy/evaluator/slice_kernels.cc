// SLICE and STRIDED_SLICE. Their bounds may depend on the model's inputs where
// that leaves the shape static, as in logits[:, decision].

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/training/policy/evaluator/kernel.h"
#include "libtoco_log/src/training/policy/evaluator/numbers.h"
#include "libtoco_log/src/training/policy/evaluator/strided_copy.h"

namespace toco_log::evaluator {
namespace {

// A range of one axis whose start is known only in a run.
struct MovingRange {
  size_t axis = 0;
  // Which element of the operator's second input is the start.
  size_t entry = 0;
  int64_t size = 1;
  bool allows_negative_start = false;
};

absl::StatusOr<Value> TakeMovingRange(const OpContext& op, const Value& source,
                                      MovingRange range) {
  TOCO_ASSIGN_OR_RETURN(const Value starts,
                        WidenIndices(op.builder, op.inputs[1]));
  Shape shape = source.shape;
  shape[range.axis] = range.size;
  return op.builder.Compute(
      source.type, shape, {source, starts},
      [range, from = source.address, at = starts.address,
       length = source.shape[range.axis],
       blocks = source.CountIn(0, range.axis),
       row_bytes = source.CountIn(range.axis + 1, source.rank()) *
                   source.element_bytes()](Frame& frame, void* output) {
        int64_t start = frame.Read<int64_t>(at)[range.entry];
        if (start < 0 && range.allows_negative_start) start += length;
        if (start < 0 || start > length - range.size) {
          frame.failure =
              InvalidError("the slice lies outside an axis of size {}", length);
          return;
        }
        auto* next = static_cast<std::byte*>(output);
        for (size_t block = 0; block < blocks; ++block) {
          next = std::copy_n(
              frame.Read(from) + (((block * length) + start) * row_bytes),
              range.size * row_bytes, next);
        }
      });
}

absl::Status PlanMovingSlice(OpContext& op, const Shape& sizes) {
  Value result = op.inputs[0];
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    TOCO_ASSIGN_OR_RETURN(
        result, TakeMovingRange(op, result, {axis, axis, sizes[axis]}));
  }
  return op.Yield(result);
}

absl::Status PlanSlice(OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(Shape sizes, op.Integers(2));
  if (op.inputs[1].count() != input.rank() || sizes.size() != input.rank())
    return MismatchError(op);
  if (!op.inputs[1].is_constant() && std::ranges::count(sizes, -1) == 0)
    return PlanMovingSlice(op, sizes);
  TOCO_ASSIGN_OR_RETURN(const Shape starts, op.Integers(1));
  Layout layout = DenseLayout(input.shape);
  for (size_t axis = 0; axis < input.rank(); ++axis) {
    const int64_t rest = input.shape[axis] - starts[axis];
    if (sizes[axis] == -1) sizes[axis] = rest;
    if (starts[axis] < 0 || sizes[axis] < 0 || sizes[axis] > rest)
      return InvalidError("the slice lies outside axis {}", axis);
    layout.start += starts[axis] * layout.strides[axis];
  }
  return op.Yield(TakeBox(op.builder, sizes, input, layout));
}

// Builds the box of a STRIDED_SLICE, whose entries are those of a Python
// subscript such as x[1, 2:8:2, None, ...].
class StridedSlicer {
 public:
  explicit StridedSlicer(const OpContext& op)
      : op_(op),
        input_(op.inputs[0]),
        dense_(DenseLayout(input_.shape).strides) {}

  absl::StatusOr<Value> Slice(const Shape& strides) {
    for (entry_ = 0; entry_ < strides.size(); ++entry_) {
      if (IsSet("ellipsis_mask", entry_)) {
        size_t later_axes = 0;
        for (size_t later = entry_ + 1; later < strides.size(); ++later)
          later_axes += IsSet("new_axis_mask", later) ? 0 : 1;
        KeepAxesExceptLast(later_axes);
      } else if (IsSet("new_axis_mask", entry_)) {
        AddAxis(1, 0);
      } else {
        TOCO_RETURN_IF_ERROR(SliceAxis(strides[entry_]));
      }
    }
    KeepAxesExceptLast(0);
    TOCO_ASSIGN_OR_RETURN(Value box,
                          TakeBox(op_.builder, shape_, input_, layout_));
    for (; !moving_.empty(); moving_.pop_back()) {
      TOCO_ASSIGN_OR_RETURN(box, TakeMovingRange(op_, box, moving_.back()));
      box.shape.erase(box.shape.begin() + moving_.back().axis);
    }
    return box;
  }

 private:
  bool IsSet(std::string_view mask, size_t entry) const {
    return ((op_.Option(mask) >> entry) & 1) != 0;
  }

  void AddAxis(int64_t size, int64_t stride) {
    shape_.push_back(size);
    layout_.strides.push_back(size > 1 ? stride : 0);
  }

  void KeepAxesExceptLast(size_t count) {
    for (; axis_ + count < input_.rank(); ++axis_)
      AddAxis(input_.shape[axis_], dense_[axis_]);
  }

  // The entry's element of the begins or the ends. A negative one counts from
  // the end of the axis, after `offset` is added.
  absl::StatusOr<int64_t> Bound(size_t input, int64_t offset = 0) const {
    TOCO_ASSIGN_OR_RETURN(const Shape bounds, op_.Integers(input));
    const int64_t index = bounds[entry_] + offset;
    return index < 0 ? index + input_.shape[axis_] : index;
  }

  absl::Status SliceAxis(int64_t stride) {
    if (axis_ == input_.rank() || stride == 0) return MismatchError(op_);
    TOCO_RETURN_IF_ERROR(IsSet("shrink_axis_mask", entry_) ? TakeIndex(stride)
                                                           : TakeSteps(stride));
    ++axis_;
    return absl::OkStatus();
  }

  absl::Status TakeIndex(int64_t stride) {
    const int64_t size = input_.shape[axis_];
    int64_t index = stride > 0 ? 0 : size - 1;
    if (!IsSet("begin_mask", entry_)) {
      if (!op_.inputs[kBegins].is_constant()) {
        moving_.push_back({.axis = shape_.size(),
                           .entry = entry_,
                           .allows_negative_start = true});
        AddAxis(size, dense_[axis_]);
        return absl::OkStatus();
      }
      TOCO_ASSIGN_OR_RETURN(index, Bound(kBegins));
    }
    if (index < 0 || index >= size)
      return InvalidError("the slice lies outside axis {}", axis_);
    layout_.start += index * dense_[axis_];
    return absl::OkStatus();
  }

  absl::Status TakeSteps(int64_t stride) {
    // The whole axis goes from `start` up to, or down to, `stop`.
    int64_t start = stride > 0 ? 0 : input_.shape[axis_] - 1;
    int64_t stop = stride > 0 ? input_.shape[axis_] : -1;
    const int64_t lowest = std::min(start, stop);
    const int64_t highest = std::max(start, stop);
    if (!IsSet("begin_mask", entry_)) {
      TOCO_ASSIGN_OR_RETURN(start, Bound(kBegins));
      start = std::clamp(start, lowest, highest);
    }
    if (!IsSet("end_mask", entry_)) {
      TOCO_ASSIGN_OR_RETURN(
          stop, Bound(kEnds, op_.Option("offset") != 0 ? start : 0));
      stop = std::clamp(stop, lowest, highest);
    }
    const int64_t span = stride > 0 ? stop - start : start - stop;
    AddAxis(span > 0 ? ((span - 1) / std::abs(stride)) + 1 : 0,
            stride * dense_[axis_]);
    layout_.start += start * dense_[axis_];
    return absl::OkStatus();
  }

  static constexpr size_t kBegins = 1;
  static constexpr size_t kEnds = 2;

  const OpContext& op_;
  const Value& input_;
  Shape dense_;
  size_t entry_ = 0;
  size_t axis_ = 0;  // The next one of the input.
  Shape shape_;
  Layout layout_;
  // The axes that the box keeps whole, until a run picks an index.
  std::vector<MovingRange> moving_;
};

absl::Status PlanStridedSlice(OpContext& op) {
  TOCO_ASSIGN_OR_RETURN(const Shape strides, op.Integers(3));
  if (op.inputs[1].count() != strides.size() ||
      op.inputs[2].count() != strides.size() ||
      std::popcount(static_cast<uint32_t>(op.Option("ellipsis_mask"))) > 1)
    return MismatchError(op);
  return op.Yield(StridedSlicer(op).Slice(strides));
}

constexpr auto kSliceKernels = std::to_array<Kernel>({
    {"SLICE", 3, 3, PlanSlice},
    {"STRIDED_SLICE", 4, 4, PlanStridedSlice},
});

}  // namespace

std::span<const Kernel> SliceKernels() { return kSliceKernels; }

}  // namespace toco_log::evaluator
