#include "libtoco_log/src/model/tflite/tflite_encodings.h"

#include <memory>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/model/tflite/flatbuffer_views.h"
#include "libtoco_log/src/model/tflite/tflite_buffers.h"
#include "schemas/tflite_generated.h"

namespace toco_log {
namespace {

template <typename Details>
absl::Status ReadScaleTensors(const Details& details, size_t tensor_count,
                              Quantization& result) {
  result.scale_tensor = details.scales();
  result.zero_point_tensor = details.zero_points();
  result.block_size = details.block_size();
  TOCO_RETURN_IF_ERROR(
      CheckIndex("scale tensor", result.scale_tensor, tensor_count));
  if (result.zero_point_tensor == kOmittedTensor) return absl::OkStatus();
  return CheckIndex("zero point tensor", result.zero_point_tensor,
                    tensor_count);
}

absl::Status ReadQuantization(const tflite::QuantizationParameters& source,
                              std::string_view file, size_t tensor_count,
                              TfliteDetail detail, SizeBudget& budget,
                              Quantization& result) {
  const size_t kept = detail == TfliteDetail::kAll ? UINT32_MAX : 2;
  const std::string_view scales =
      RawBytes(source.scale()).substr(0, kept * sizeof(float));
  std::string_view zero_points =
      RawBytes(source.zero_point()).substr(0, kept * sizeof(int64_t));
  TOCO_RETURN_IF_ERROR(
      budget.Spend(sizeof(result) + scales.size() + zero_points.size()));
  result.scales.resize(scales.size() / sizeof(float));
  scales.copy(reinterpret_cast<char*>(result.scales.data()), scales.size());
  result.stored_zero_point_count = zero_points.size() / sizeof(int64_t);
  // All are equal if the list equals itself shifted by one.
  if (!zero_points.empty() &&
      zero_points.starts_with(zero_points.substr(sizeof(int64_t))))
    zero_points = zero_points.substr(0, sizeof(int64_t));
  result.zero_points.resize(zero_points.size() / sizeof(int64_t));
  zero_points.copy(reinterpret_cast<char*>(result.zero_points.data()),
                   zero_points.size());
  result.axis = source.quantized_dimension();
  if (source.details_type() == tflite::QuantizationDetails::NONE)
    return absl::OkStatus();
  if (const auto* blocks = source.details_as_BlockwiseQuantization()) {
    result.scheme = Quantization::Scheme::kBlockwise;
    return ReadScaleTensors(*blocks, tensor_count, result);
  }
  if (const auto* grid = source.details_as_MultiAxisQuantization()) {
    result.scheme = Quantization::Scheme::kMultiAxis;
    TOCO_RETURN_IF_ERROR(
        budget.Spend(RawBytes(grid->quantized_dimensions()).size()));
    result.axes = ToIndices(grid->quantized_dimensions());
    return ReadScaleTensors(*grid, tensor_count, result);
  }
  result.scheme = Quantization::Scheme::kCustom;
  if (const auto* custom = source.details_as_CustomQuantization())
    result.custom_parameters = Locate(file, custom->custom());
  return absl::OkStatus();
}

Buffer LocateIndices(std::string_view file, tflite::SparseIndexVector type,
                     const void* table) {
  using enum tflite::SparseIndexVector;
  const auto locate = [&]<typename Array>(const Array* array) {
    return Locate(file, array->values());
  };
  if (table == nullptr) return {};
  if (type == Int32Vector)
    return locate(static_cast<const tflite::Int32Vector*>(table));
  if (type == Uint16Vector)
    return locate(static_cast<const tflite::Uint16Vector*>(table));
  return type == Uint8Vector
             ? locate(static_cast<const tflite::Uint8Vector*>(table))
             : Buffer();
}

TOCO_NOT_INLINED absl::Status ReadSparsity(
    const tflite::SparsityParameters& source, std::string_view file,
    SizeBudget& budget, Sparsity& result) {
  const auto& dimensions = OrEmpty(source.dim_metadata());
  TOCO_RETURN_IF_ERROR(
      budget.Spend(RawBytes(source.traversal_order()).size() +
                   RawBytes(source.block_map()).size() +
                   (dimensions.size() * sizeof(Sparsity::Dimension))));
  result.traversal_order = ToIndices(source.traversal_order());
  result.block_map = ToIndices(source.block_map());
  for (const tflite::DimensionMetadata* one : dimensions) {
    result.dimensions.push_back(
        {one->format() != 0, one->dense_size(),
         LocateIndices(file, one->array_segments_type(), one->array_segments()),
         LocateIndices(file, one->array_indices_type(), one->array_indices())});
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadEncodings(const tflite::Tensor& source, std::string_view file,
                           size_t tensor_count, TfliteDetail detail,
                           SizeBudget& budget, Tensor& tensor) {
  // Some converters give a float tensor an empty table.
  if (const auto* parameters = source.quantization();
      parameters != nullptr &&
      (OrEmpty(parameters->scale()).size() > 0 ||
       parameters->details_type() != tflite::QuantizationDetails::NONE)) {
    auto quantization = std::make_shared<Quantization>();
    TOCO_RETURN_IF_ERROR(ReadQuantization(*parameters, file, tensor_count,
                                          detail, budget, *quantization));
    tensor.quantization = std::move(quantization);
  }
  const tflite::SparsityParameters* layout = source.sparsity();
  if (layout == nullptr) return absl::OkStatus();
  const auto sparsity = std::make_shared<Sparsity>();
  tensor.sparsity = sparsity;
  return ReadSparsity(*layout, file, budget, *sparsity);
}

}  // namespace toco_log
