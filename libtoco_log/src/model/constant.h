#ifndef LIBTOCO_LOG_SRC_MODEL_CONSTANT_H_
#define LIBTOCO_LOG_SRC_MODEL_CONSTANT_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/shape.h"

namespace toco_log {

// Maps stored integers to real numbers.
struct Scaling {
  struct Group {
    double scale = 1;
    double zero_point = 0;
    double offset = 0;
  };

  // Each `run` consecutive elements use one group, and the groups repeat. Empty
  // if there is no scaling.
  std::vector<Group> groups;
  uint64_t run = 1;

  // Rounded to float32, as the runtimes have it.
  float Apply(double stored, uint64_t index) const {
    const Group& group = groups[index / run % groups.size()];
    return static_cast<float>((group.scale * (stored - group.zero_point)) +
                              group.offset);
  }

  // Sets `run` for one group in all, or one for each index along `axis`.
  absl::Status AssignToAxis(const Shape& shape, int64_t axis);
};

// The values of a constant tensor, whatever file it came from.
struct Constant {
  ElementType type = ElementType::kUnknown;
  // The raw elements, for RealAt, and their number.
  Bytes elements;
  uint64_t count = 0;
  // Further elements that the file leaves out, and their one value: a sparse
  // tensor's zeros, or a graph's repeated last value.
  uint64_t implied_count = 0;
  double implied_value = 0;
  // An error if the values are scaled in a way that we cannot undo.
  absl::StatusOr<Scaling> scaling = Scaling();
};

// The values of the tensor `tensor` of the subgraph `subgraph`, or the reason
// why they cannot be read, such as "its type is string".
using ConstantReader =
    std::function<absl::StatusOr<Constant>(size_t subgraph, int32_t tensor)>;

// For the tensors of `loaded` that have a buffer. It must outlive the reader,
// and have been loaded with `keep_weights`.
ConstantReader MakeConstantReader(const LoadedModel& loaded);

// The two kinds of reader that MakeConstantReader picks from.
ConstantReader MakeTfliteConstantReader(const LoadedModel& loaded);
ConstantReader MakeGraphConstantReader(const LoadedModel& loaded);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_CONSTANT_H_
