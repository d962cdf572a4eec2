#include <algorithm>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/model/constant.h"
#include "libtoco_log/src/tensor/array_layout.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

absl::StatusOr<Constant> ReadStored(const LoadedModel& loaded,
                                    const Tensor& tensor) {
  if (!tensor.buffer) return InvalidError("its scales are not constant");
  if (!IsReal(tensor.type))
    return InvalidError("its type is {}", ElementTypeName(tensor.type));
  const Buffer& buffer = loaded.model.buffers[*tensor.buffer];
  if (!buffer.external_file.empty())
    return InvalidError("its values are in another file, {}",
                        buffer.external_file);
  const int bits = ElementBits(tensor.type);
  TOCO_ASSIGN_OR_RETURN(const uint64_t needed,
                        ArrayBytes(tensor.stored_shape, bits));
  if (tensor.sparsity ? buffer.size > needed : buffer.size != needed)
    return DamageError("it has {} bytes, but its shape needs {}", buffer.size,
                       needed);
  const uint64_t dense_count = *ElementCount(tensor.stored_shape);
  const uint64_t count = std::min(dense_count, buffer.size * 8 / bits);
  return Constant{.type = tensor.type,
                  .elements = *loaded.data.Slice(buffer.offset, buffer.size),
                  .count = count,
                  .implied_count = dense_count - count};
}

absl::StatusOr<Scaling> AffineScaling(const Tensor& tensor, uint64_t count) {
  const auto& scales = tensor.quantization->scales;
  const auto& zeros = tensor.quantization->zero_points;
  const size_t zero_count = tensor.quantization->stored_zero_point_count;
  if (scales.size() > std::max<uint64_t>(count, 1) ||
      (zero_count > 1 && zero_count != scales.size()))
    return DamageError("it has {} scales and {} zero points", scales.size(),
                       zero_count);
  Scaling scaling;
  for (size_t index = 0; index < scales.size(); ++index) {
    scaling.groups.push_back(
        {scales[index],
         zeros.empty() ? 0 : static_cast<double>(zeros[index % zeros.size()])});
  }
  TOCO_RETURN_IF_ERROR(
      scaling.AssignToAxis(tensor.stored_shape, tensor.quantization->axis));
  return scaling;
}

absl::StatusOr<Scaling> BlockScaling(const LoadedModel& loaded,
                                     const Subgraph& subgraph,
                                     const Quantization& blocks,
                                     uint64_t count) {
  TOCO_ASSIGN_OR_RETURN(
      const Constant scales,
      ReadStored(loaded, subgraph.tensors[blocks.scale_tensor]));
  Constant zeros;
  if (blocks.zero_point_tensor != kOmittedTensor) {
    TOCO_ASSIGN_OR_RETURN(
        zeros, ReadStored(loaded, subgraph.tensors[blocks.zero_point_tensor]));
  }
  if (blocks.block_size < 1 || scales.count * blocks.block_size != count ||
      (zeros.count != 0 && zeros.count != scales.count)) {
    return DamageError("its {} scales do not fit blocks of {}", scales.count,
                       blocks.block_size);
  }
  Scaling scaling;
  scaling.run = blocks.block_size;
  for (uint64_t index = 0; index < scales.count; ++index) {
    scaling.groups.push_back(
        {RealAt(scales.type, scales.elements.view(), index),
         zeros.count == 0 ? 0
                          : RealAt(zeros.type, zeros.elements.view(), index)});
  }
  return scaling;
}

}  // namespace

ConstantReader MakeTfliteConstantReader(const LoadedModel& loaded) {
  return [&loaded](size_t graph, int32_t index) -> absl::StatusOr<Constant> {
    const Subgraph& subgraph = loaded.model.subgraphs[graph];
    const Tensor& tensor = subgraph.tensors[index];
    TOCO_ASSIGN_OR_RETURN(Constant constant, ReadStored(loaded, tensor));
    if (!tensor.quantization || IsFloat(constant.type)) return constant;
    if (tensor.quantization->scheme == Quantization::Scheme::kAffine) {
      constant.scaling = AffineScaling(tensor, constant.count);
    } else if (tensor.quantization->scheme ==
               Quantization::Scheme::kBlockwise) {
      constant.scaling =
          BlockScaling(loaded, subgraph, *tensor.quantization, constant.count);
    } else {
      constant.scaling =
          InvalidError("its quantization is a custom or a multi-axis one");
    }
    if (tensor.sparsity && constant.scaling.ok() &&
        constant.scaling->groups.size() > 1)
      constant.scaling =
          InvalidError("it is sparse and has a scale for each channel");
    return constant;
  };
}

}  // namespace toco_log
