// Ops that pick elements by their indices, or find those indices.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/training/policy/evaluator/kernel.h"
#include "libtoco_log/src/training/policy/evaluator/numbers.h"
#include "libtoco_log/src/training/policy/evaluator/strided_copy.h"

namespace toco_log::evaluator {
namespace {

// Ends the run unless `index` is below `size`.
bool CheckIndex(int64_t index, int64_t size, Frame& frame) {
  if (index >= 0 && index < size) return true;
  frame.failure =
      InvalidError("the index {} lies outside an axis of size {}", index, size);
  return false;
}

// The first `batch_axes` axes of `table` and `given` must be the same, and come
// before `axis`.
absl::StatusOr<Value> Gather(PlanBuilder& builder, const Value& table,
                             const Value& given, size_t axis,
                             size_t batch_axes) {
  TOCO_ASSIGN_OR_RETURN(const Value indices, WidenIndices(builder, given));
  Shape shape = table.shape;
  shape.insert(shape.erase(shape.begin() + axis),
               indices.shape.begin() + batch_axes, indices.shape.end());
  return builder.Compute(
      table.type, shape, {table, indices},
      [from = table.address, at = indices.address, size = table.shape[axis],
       blocks = table.CountIn(0, axis),
       blocks_per_batch = table.CountIn(batch_axes, axis),
       picks = indices.CountIn(batch_axes, indices.rank()),
       row_bytes = table.CountIn(axis + 1, table.rank()) *
                   table.element_bytes()](Frame& frame, void* output) {
        auto* next = static_cast<std::byte*>(output);
        for (size_t block = 0; block < blocks; ++block) {
          const std::span rows(
              frame.Read<int64_t>(at) + (block / blocks_per_batch * picks),
              picks);
          for (const int64_t row : rows) {
            if (!CheckIndex(row, size, frame)) return;
            next = std::copy_n(
                frame.Read(from) + (((block * size) + row) * row_bytes),
                row_bytes, next);
          }
        }
      });
}

absl::Status PlanGather(OpContext& op) {
  const Value& table = op.inputs[0];
  const Value& indices = op.inputs[1];
  TOCO_ASSIGN_OR_RETURN(const size_t axis,
                        ResolveAxis(op.Option("axis"), table.rank()));
  int64_t batch_axes = op.Option("batch_dims");
  if (batch_axes < 0) batch_axes += std::ssize(indices.shape);
  if (batch_axes < 0 ||
      std::cmp_greater(batch_axes, std::min(axis, indices.rank())) ||
      !std::equal(table.shape.begin(), table.shape.begin() + batch_axes,
                  indices.shape.begin()))
    return MismatchError(op);
  return op.Yield(Gather(op.builder, table, indices, axis, batch_axes));
}

absl::Status PlanEmbeddingLookup(OpContext& op) {
  if (op.inputs[0].rank() != 1 || op.inputs[1].rank() < 2)
    return MismatchError(op);
  return op.Yield(Gather(op.builder, op.inputs[1], op.inputs[0], 0, 0));
}

absl::Status PlanGatherNd(OpContext& op) {
  const Value& table = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(const Value indices,
                        WidenIndices(op.builder, op.inputs[1]));
  if (indices.rank() == 0 || indices.shape.back() > std::ssize(table.shape))
    return MismatchError(op);
  const size_t depth = indices.shape.back();
  Shape shape(indices.shape.begin(), indices.shape.end() - 1);
  shape.insert(shape.end(), table.shape.begin() + depth, table.shape.end());
  return op.Yield(op.builder.Compute(
      table.type, shape, {table, indices},
      [from = table.address, at = indices.address,
       sizes = Shape(table.shape.begin(), table.shape.begin() + depth),
       picks = indices.CountIn(0, indices.rank() - 1),
       row_bytes = table.CountIn(depth, table.rank()) * table.element_bytes()](
          Frame& frame, void* output) {
        auto* next = static_cast<std::byte*>(output);
        const auto* index = frame.Read<int64_t>(at);
        for (size_t pick = 0; pick < picks; ++pick) {
          size_t row = 0;
          for (const int64_t size : sizes) {
            if (!CheckIndex(*index, size, frame)) return;
            row = (row * size) + *index++;
          }
          next = std::copy_n(frame.Read(from) + (row * row_bytes), row_bytes,
                             next);
        }
      },
      depth));
}

absl::Status PlanOneHot(OpContext& op) {
  const Value& on = op.inputs[2];
  const Value& off = op.inputs[3];
  if (on.type != off.type || on.count() != 1 || off.count() != 1)
    return MismatchError(op);
  TOCO_ASSIGN_OR_RETURN(const Value indices,
                        WidenIndices(op.builder, op.inputs[0]));
  TOCO_ASSIGN_OR_RETURN(const int64_t depth, op.Integer(1));
  TOCO_ASSIGN_OR_RETURN(const size_t axis,
                        ResolveAxis(op.Option("axis"), indices.rank() + 1));
  Shape shape = indices.shape;
  shape.insert(shape.begin() + axis, depth);
  return op.Yield(op.builder.Compute(
      on.type, shape, {indices, on, off},
      [at = indices.address, hit = on.address, miss = off.address, depth,
       blocks = indices.CountIn(0, axis),
       width = indices.CountIn(axis, indices.rank()),
       size = on.element_bytes()](Frame& frame, void* output) {
        auto* next = static_cast<std::byte*>(output);
        for (size_t block = 0; block < blocks; ++block) {
          const std::span row(frame.Read<int64_t>(at) + (block * width), width);
          for (int64_t place = 0; place < depth; ++place) {
            for (const int64_t index : row)
              next = std::copy_n(frame.Read(index == place ? hit : miss), size,
                                 next);
          }
        }
      }));
}

// For each row, its indices, of which the first `count` are those of the
// largest elements in order. Ties go to the lower index, and NaN comes last.
template <typename T>
StepFunction RankRows(const Value& input, int64_t count) {
  return [address = input.address, count, width = input.shape.back(),
          total = input.count()](Frame& frame, void* output) {
    for (size_t start = 0; start < total; start += width) {
      const T* row = frame.Read<T>(address) + start;
      int64_t* order = static_cast<int64_t*>(output) + start;
      std::iota(order, order + width, 0);
      std::partial_sort(order, order + count, order + width,
                        [row](int64_t left, int64_t right) {
                          if (row[left] > row[right]) return true;
                          if (row[left] < row[right]) return false;
                          return std::pair(std::isnan(row[left]), left) <
                                 std::pair(std::isnan(row[right]), right);
                        });
    }
  };
}

absl::Status PlanTopK(OpContext& op) {
  const Value& input = op.inputs[0];
  TOCO_ASSIGN_OR_RETURN(const int64_t count, op.Integer(1));
  if (input.rank() == 0 || count < 0 || count > input.shape.back() ||
      op.source.outputs.size() != 2)
    return MismatchError(op);
  const size_t axis = input.rank() - 1;
  TOCO_ASSIGN_OR_RETURN(const Value wide, Widen(op.builder, input));
  TOCO_ASSIGN_OR_RETURN(
      const Value order,
      op.builder.Compute(
          ElementType::kInt64, input.shape, {wide},
          WithWideType(wide,
                       [&]<typename T>(T) { return RankRows<T>(wide, count); }),
          uint64_t{4} * std::bit_width(static_cast<uint64_t>(count))));
  TOCO_ASSIGN_OR_RETURN(const Value best,
                        TakeRange(op.builder, order, axis, 0, count));
  TOCO_RETURN_IF_ERROR(op.Yield(Gather(op.builder, input, best, axis, axis)));
  return op.Yield(Cast(op.builder, best, op.OutputType(1)));
}

constexpr auto kGatherKernels = std::to_array<Kernel>({
    {"EMBEDDING_LOOKUP", 2, 2, PlanEmbeddingLookup},
    {"GATHER", 2, 2, PlanGather},
    {"GATHER_ND", 2, 2, PlanGatherNd},
    {"ONE_HOT", 4, 4, PlanOneHot},
    {"TOPK_V2", 2, 2, PlanTopK},
});

}  // namespace

std::span<const Kernel> GatherKernels() { return kGatherKernels; }

}  // namespace toco_log::evaluator
