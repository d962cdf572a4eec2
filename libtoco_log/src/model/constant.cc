#include "libtoco_log/src/model/constant.h"

#include <algorithm>
#include <iterator>

#include "libtoco_log/base/status.h"
#include "libtoco_log/model/model.h"

namespace toco_log {

absl::Status Scaling::AssignToAxis(const Shape& shape, int64_t axis) {
  if (groups.size() <= 1) return absl::OkStatus();
  // Some converters give a bias the quantized axis of its filter.
  if (shape.size() == 1) axis = 0;
  if (axis < 0 || axis >= std::ssize(shape) ||
      std::cmp_not_equal(shape[axis], groups.size())) {
    return DamageError("its {} scales do not fit axis {} of its shape",
                       groups.size(), axis);
  }
  run = std::max<uint64_t>(
      ElementCount({shape.begin() + axis + 1, shape.end()}).value_or(1), 1);
  return absl::OkStatus();
}

ConstantReader MakeConstantReader(const LoadedModel& loaded) {
  switch (loaded.model.format) {
    case ModelFormat::kGraphDef:
    case ModelFormat::kSavedModel:
    case ModelFormat::kMetaGraph:
      return MakeGraphConstantReader(loaded);
    case ModelFormat::kTflite:
      break;
  }
  return MakeTfliteConstantReader(loaded);
}

}  // namespace toco_log
