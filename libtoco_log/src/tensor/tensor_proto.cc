#include "libtoco_log/src/tensor/tensor_proto.h"

#include <algorithm>
#include <cstddef>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/tensor/array_layout.h"
#include "libtoco_log/tensor/elements.h"
#include "libtoco_log/tensor/shape.h"
#include "proto/tensorflow_tensor.pb.h"

namespace toco_log {
namespace {

// The low `width` bytes of each entry.
std::string PackLowBytes(const auto& list, size_t width) {
  std::string bytes;
  for (const auto value : list)
    bytes.append(reinterpret_cast<const char*>(&value),
                 std::min(width, sizeof(value)));
  return bytes;
}

std::string ListedElements(const tf::Tensor& tensor, ElementType type) {
  using enum ElementType;
  const size_t width = ElementBits(type) / 8;
  switch (type) {
    case kBool:
      return PackLowBytes(tensor.bool_val(), width);
    case kInt64:
      return PackLowBytes(tensor.int64_val(), width);
    case kUint32:
      return PackLowBytes(tensor.uint32_val(), width);
    case kUint64:
      return PackLowBytes(tensor.uint64_val(), width);
    case kFloat8E4M3Fn:
    case kFloat8E5M2:
    case kFloat8E4M3Fnuz:
    case kFloat8E4M3B11Fnuz:
    case kFloat8E5M2Fnuz:
      return tensor.float8_val();
    case kBfloat16:
    case kFloat16:
      return PackLowBytes(tensor.half_val(), width);
    case kFloat32:
      return PackLowBytes(tensor.float_val(), width);
    case kFloat64:
      return PackLowBytes(tensor.double_val(), width);
    default:
      return PackLowBytes(tensor.int_val(), width);
  }
}

}  // namespace

absl::StatusOr<ProtoValues> ValuesOfProto(const tf::Tensor& tensor) {
  ProtoValues values;
  values.type = ElementTypeFromTensorFlow(tensor.dtype());
  const size_t width = ElementBits(values.type) / 8;
  if (!IsReal(values.type) || width == 0)
    return InvalidError("its type is {}", ElementTypeName(values.type));
  Shape shape;
  for (const auto& dim : tensor.tensor_shape().dim())
    shape.push_back(dim.size());
  TOCO_ASSIGN_OR_RETURN(const uint64_t needed,
                        ArrayBytes(shape, ElementBits(values.type)));

  const bool is_listed = tensor.tensor_content().empty();
  values.elements =
      is_listed ? ListedElements(tensor, values.type) : tensor.tensor_content();
  if (values.elements.empty() && needed > 0)
    values.elements.assign(width, '\0');
  if (is_listed ? values.elements.size() > needed
                : values.elements.size() != needed) {
    return DamageError("it has {} bytes, but its shape needs {}",
                       values.elements.size(), needed);
  }
  values.repeats = (needed - values.elements.size()) / width;
  return values;
}

}  // namespace toco_log
