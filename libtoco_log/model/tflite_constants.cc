#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "libtoco_log/io/bytes.h"
#include "libtoco_log/io/spool.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/model/constant.h"
#include "libtoco_log/model/flatbuffer_views.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/tensor/array_layout.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"
#include "libtoco_log/tensor/shape.h"
#include "schemas/tflite_generated.h"

namespace toco_log {
namespace {

class TfliteConstants {
 public:
  TfliteConstants(const LoadedModel& loaded, Bytes aligned)
      : model_(loaded.model), file_(std::move(aligned)) {}

  absl::StatusOr<Constant> operator()(size_t subgraph, int32_t index) const {
    TOCO_ASSIGN_OR_RETURN(Constant constant, ReadStored(subgraph, index));
    const tflite::Tensor& source = Source(subgraph, index);
    if (source.quantization() == nullptr || IsFloat(constant.type))
      return constant;
    constant.scaling = ReadScaling(subgraph, source, constant.count);
    if (source.sparsity() != nullptr && constant.scaling.ok() &&
        constant.scaling->groups.size() > 1) {
      constant.scaling =
          InvalidError("it is sparse and has a scale for each channel");
    }
    return constant;
  }

 private:
  const tflite::Tensor& Source(size_t subgraph, int32_t index) const {
    return *tflite::GetModel(file_.view().data())
                ->subgraphs()
                ->Get(subgraph)
                ->tensors()
                ->Get(index);
  }

  static Shape ShapeOf(const tflite::Tensor& source) {
    return {OrEmpty(source.shape()).begin(), OrEmpty(source.shape()).end()};
  }

  absl::StatusOr<Constant> ReadStored(size_t subgraph, int32_t index) const {
    const Tensor& tensor = model_.subgraphs[subgraph].tensors[index];
    if (!tensor.buffer) return InvalidError("its scales are not constant");
    if (!IsReal(tensor.type))
      return InvalidError("its type is {}", ElementTypeName(tensor.type));
    const Buffer& buffer = model_.buffers[*tensor.buffer];
    if (!buffer.external_file.empty())
      return InvalidError("its values are in another file, {}",
                          buffer.external_file);

    const tflite::Tensor& source = Source(subgraph, index);
    const Shape shape = ShapeOf(source);
    TOCO_ASSIGN_OR_RETURN(const uint64_t needed,
                          ArrayBytes(shape, ElementBits(tensor.type)));
    if (source.sparsity() != nullptr ? buffer.size > needed
                                     : buffer.size != needed) {
      return DamageError("it has {} bytes, but its shape needs {}", buffer.size,
                         needed);
    }
    Constant constant;
    constant.type = tensor.type;
    constant.elements = *file_.Slice(buffer.offset, buffer.size);
    constant.count = std::min(*ElementCount(shape),
                              buffer.size * 8 / ElementBits(tensor.type));
    constant.implied_count = *ElementCount(shape) - constant.count;
    return constant;
  }

  absl::StatusOr<Scaling> ReadScaling(size_t subgraph,
                                      const tflite::Tensor& source,
                                      uint64_t count) const {
    const tflite::QuantizationParameters& parameters = *source.quantization();
    if (const auto* blocks = parameters.details_as_BlockwiseQuantization())
      return ReadBlocks(subgraph, *blocks, count);
    if (parameters.details_type() != tflite::QuantizationDetails::NONE) {
      return InvalidError("its quantization is a custom or a multi-axis one");
    }
    const auto& scales = OrEmpty(parameters.scale());
    const auto& zero_points = OrEmpty(parameters.zero_point());
    if (scales.size() > std::max<uint64_t>(count, 1) ||
        (scales.size() > 0 && zero_points.size() > 1 &&
         zero_points.size() != scales.size())) {
      return DamageError("it has {} scales and {} zero points", scales.size(),
                         zero_points.size());
    }
    // FlatBuffers does not check that a vector of 64-bit numbers is aligned.
    const std::string_view zeros(
        reinterpret_cast<const char*>(zero_points.Data()),
        zero_points.size() * sizeof(int64_t));
    Scaling scaling;
    for (uint32_t index = 0; index < scales.size(); ++index) {
      scaling.groups.push_back(
          {scales.Get(index), zeros.empty()
                                  ? 0
                                  : RealAt(ElementType::kInt64, zeros,
                                           index % zero_points.size())});
    }
    TOCO_RETURN_IF_ERROR(
        scaling.SpreadOver(ShapeOf(source), parameters.quantized_dimension()));
    return scaling;
  }

  absl::StatusOr<Scaling> ReadBlocks(
      size_t subgraph, const tflite::BlockwiseQuantization& blocks,
      uint64_t count) const {
    TOCO_ASSIGN_OR_RETURN(const Constant scales,
                          ReadStored(subgraph, blocks.scales()));
    Constant zeros;
    if (blocks.zero_points() != kOmittedTensor) {
      TOCO_ASSIGN_OR_RETURN(zeros, ReadStored(subgraph, blocks.zero_points()));
    }
    if (blocks.block_size() < 1 ||
        scales.count * blocks.block_size() != count ||
        (zeros.count != 0 && zeros.count != scales.count)) {
      return DamageError("its {} scales do not fit blocks of {}", scales.count,
                         blocks.block_size());
    }
    Scaling scaling;
    scaling.run = blocks.block_size();
    for (uint64_t index = 0; index < scales.count; ++index) {
      scaling.groups.push_back(
          {RealAt(scales.type, scales.elements.view(), index),
           zeros.count == 0
               ? 0
               : RealAt(zeros.type, zeros.elements.view(), index)});
    }
    return scaling;
  }

  const Model& model_;
  Bytes file_;
};

}  // namespace

absl::StatusOr<ConstantReader> MakeTfliteConstantReader(
    const LoadedModel& loaded) {
  TOCO_ASSIGN_OR_RETURN(Bytes aligned, Aligned(loaded.data));
  return TfliteConstants(loaded, std::move(aligned));
}

}  // namespace toco_log
