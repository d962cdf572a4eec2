#include "libtoco_log/src/training/policy/evaluator/strided_copy.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log::evaluator {
namespace {

// One loop of a copy. Its strides are in bytes.
struct CopyLoop {
  int64_t size;
  int64_t from_stride;
  int64_t to_stride;
};

// A copy as nested loops, the outermost first, around one memcpy.
struct CopyNest {
  std::vector<CopyLoop> loops;
  int64_t run_bytes = 0;
};

CopyNest MakeCopyNest(const Shape& shape, const Layout& from, const Layout& to,
                      int64_t element_bytes) {
  CopyNest nest = {.loops = {}, .run_bytes = element_bytes};
  for (size_t axis = shape.size(); axis-- > 0;) {
    const CopyLoop loop = {shape[axis], from.strides[axis] * element_bytes,
                           to.strides[axis] * element_bytes};
    if (loop.size == 1) continue;
    if (nest.loops.empty() && loop.from_stride == nest.run_bytes &&
        loop.to_stride == nest.run_bytes) {
      nest.run_bytes *= loop.size;
    } else {
      nest.loops.insert(nest.loops.begin(), loop);
    }
  }
  return nest;
}

// NOLINTNEXTLINE(misc-no-recursion): it nests once for each axis.
void RunCopyLoops(std::span<const CopyLoop> loops, size_t run_bytes,
                  const std::byte* from, std::byte* to) {
  if (loops.empty()) {
    std::memcpy(to, from, run_bytes);
    return;
  }
  const auto [size, from_stride, to_stride] = loops.front();
  // One float at a time is the usual case, and is not worth a call.
  const bool moves_floats = loops.size() == 1 && run_bytes == sizeof(float);
  for (int64_t index = 0; index < size; ++index) {
    const std::byte* source = from + (index * from_stride);
    std::byte* target = to + (index * to_stride);
    if (moves_floats) {
      std::memcpy(target, source, sizeof(float));
    } else {
      RunCopyLoops(loops.subspan(1), run_bytes, source, target);
    }
  }
}

Value ViewOfBox(const Shape& shape, const Value& value, const Layout& layout) {
  Value view = value.Reshaped(shape);
  if (view.count() > 0)
    view.address.offset += layout.start * value.element_bytes();
  return view;
}

}  // namespace

Layout DenseLayout(const Shape& shape) {
  Layout layout = {.strides = Shape(shape.size(), 1)};
  for (size_t axis = shape.size(); axis-- > 1;)
    layout.strides[axis - 1] = layout.strides[axis] * shape[axis];
  return layout;
}

absl::Status CopyBox(PlanBuilder& builder, const Shape& shape,
                     const Value& source, const Layout& from,
                     const Value& target, const Layout& to) {
  const Value box = ViewOfBox(shape, target, to);
  return builder.AddStep(
      box, box.count(),
      [nest = MakeCopyNest(shape, from, to,
                           static_cast<int64_t>(source.element_bytes())),
       start = ViewOfBox(shape, source, from).address](Frame& frame,
                                                       void* output) {
        RunCopyLoops(nest.loops, nest.run_bytes, frame.Read(start),
                     static_cast<std::byte*>(output));
      });
}

absl::StatusOr<Value> TakeBox(PlanBuilder& builder, const Shape& shape,
                              const Value& source, const Layout& from) {
  TOCO_RETURN_IF_ERROR(CheckShape(shape));
  const Layout dense = DenseLayout(shape);
  if (MakeCopyNest(shape, from, dense, 1).loops.empty())
    return ViewOfBox(shape, source, from);
  TOCO_ASSIGN_OR_RETURN(
      Value copy, builder.Allocate(source.type, shape, source.is_constant()));
  TOCO_RETURN_IF_ERROR(CopyBox(builder, shape, source, from, copy, dense));
  return copy;
}

absl::StatusOr<Value> TakeRange(PlanBuilder& builder, const Value& source,
                                size_t axis, int64_t start, int64_t size) {
  Layout layout = DenseLayout(source.shape);
  layout.start = start * layout.strides[axis];
  Shape shape = source.shape;
  shape[axis] = size;
  return TakeBox(builder, shape, source, layout);
}

absl::StatusOr<Value> Transpose(PlanBuilder& builder, const Value& source,
                                const Shape& order) {
  const Layout dense = DenseLayout(source.shape);
  Shape shape;
  Layout layout;
  for (const int64_t axis : order) {
    shape.push_back(source.shape[axis]);
    layout.strides.push_back(dense.strides[axis]);
  }
  return TakeBox(builder, shape, source, layout);
}

absl::StatusOr<Shape> BroadcastShapes(const Shape& left, const Shape& right) {
  const bool is_left_longer = left.size() > right.size();
  Shape shape = is_left_longer ? left : right;
  const Shape& shorter = is_left_longer ? right : left;
  for (size_t axis = shape.size() - shorter.size();
       const int64_t size : shorter) {
    int64_t& result = shape[axis++];
    if (result == 1) result = size;
    if (size != result && size != 1) {
      return InvalidError("the shapes [{}] and [{}] do not broadcast",
                          Join(left, ","), Join(right, ","));
    }
  }
  TOCO_RETURN_IF_ERROR(CheckShape(shape));
  return shape;
}

absl::StatusOr<Value> Broadcast(PlanBuilder& builder, const Value& source,
                                const Shape& shape) {
  if (source.shape == shape) return source;
  TOCO_ASSIGN_OR_RETURN(const Shape joint,
                        BroadcastShapes(source.shape, shape));
  if (joint != shape) {
    return InvalidError("the shape [{}] does not broadcast to [{}]",
                        Join(source.shape, ","), Join(shape, ","));
  }
  Layout layout = DenseLayout(source.shape);
  for (size_t axis = 0; axis < source.rank(); ++axis) {
    if (source.shape[axis] == 1) layout.strides[axis] = 0;
  }
  layout.strides.insert(layout.strides.begin(), shape.size() - source.rank(),
                        0);
  return TakeBox(builder, shape, source, layout);
}

}  // namespace toco_log::evaluator
