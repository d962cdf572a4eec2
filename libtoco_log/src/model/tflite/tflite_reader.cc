#include "libtoco_log/model/tflite_reader.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/io/archive/zip_directory.h"
#include "libtoco_log/src/io/spool.h"
#include "libtoco_log/src/model/ops/op_tables.h"
#include "libtoco_log/src/model/size_budget.h"
#include "libtoco_log/src/model/tflite/flatbuffer_views.h"
#include "libtoco_log/src/model/tflite/tflite_buffers.h"
#include "libtoco_log/src/model/tflite/tflite_encodings.h"
#include "libtoco_log/src/model/tflite/tflite_metadata.h"
#include "libtoco_log/src/model/tflite/tflite_options.h"
#include "libtoco_log/src/model/tflite/tflite_verifier.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "libtoco_log/tensor/elements.h"
#include "schemas/tflite_generated.h"

namespace toco_log {
namespace {

template <typename Table>
using TableList = flatbuffers::Vector<flatbuffers::Offset<Table>>;
using IndexList = flatbuffers::Vector<int32_t>;

constexpr int32_t kCustomOpCode = 32;

// A converter that sets `has_rank` does so wherever it knows the rank. In files
// from older converters, an empty shape has to be read as a scalar.
bool UsesHasRank(const tflite::Model& model) {
  for (const tflite::SubGraph* subgraph : OrEmpty(model.subgraphs())) {
    for (const tflite::Tensor* tensor : OrEmpty(subgraph->tensors())) {
      if (tensor->has_rank()) return true;
    }
  }
  return false;
}

// A model with labels has a zip appended. The FlatBuffer does not point to it,
// so a truncated zip is found only by its magic number after the model.
absl::Status CheckAppendedZip(const Bytes& file, uint64_t model_end) {
  constexpr size_t kMaxPadding = 64;
  std::string_view after = file.view().substr(model_end, kMaxPadding);
  after.remove_prefix(std::min(after.find_first_not_of('\0'), after.size()));
  const std::string_view magic = after.substr(0, 4);
  const bool is_zip =
      !magic.empty() && (std::string_view("PK\3\4").starts_with(magic) ||
                         std::string_view("PK\5\6").starts_with(magic));
  if (!is_zip) return absl::OkStatus();
  return WithContext("the files appended to the model",
                     ZipDirectory::Find(file.view()).status());
}

// Copies a verified FlatBuffer into a Model. Each overload of Read fills in one
// part, and may rely on the parts that ReadModel has read before.
class Reader {
 public:
  Reader(const Bytes& file, uint64_t flatbuffer_bytes, TfliteDetail detail)
      : file_(file),
        flatbuffer_bytes_(flatbuffer_bytes),
        detail_(detail),
        source_(*tflite::GetModel(file.view().data())),
        uses_has_rank_(UsesHasRank(source_)),
        budget_(flatbuffer_bytes),
        buffers_(file.view()) {}

  absl::StatusOr<Model> ReadModel() && {
    if (OrEmpty(source_.subgraphs()).size() == 0) {
      return InvalidError("the model has no subgraph");
    }
    model_.file_bytes = file_.size();
    model_.schema_version = source_.version();
    TOCO_RETURN_IF_ERROR(buffers_.Read(source_, budget_));
    TOCO_RETURN_IF_ERROR(
        ReadList("operator code", source_.operator_codes(), model_.op_types));
    is_type_used_.resize(model_.op_types.size());
    TOCO_RETURN_IF_ERROR(
        ReadList("subgraph", source_.subgraphs(), model_.subgraphs));
    TOCO_RETURN_IF_ERROR(
        ReadList("signature", source_.signature_defs(), model_.signatures));
    TOCO_RETURN_IF_ERROR(WithContext(
        "metadata",
        ReadTfliteMetadata(source_, file_.view(), buffers_, budget_, model_)));
    TOCO_RETURN_IF_ERROR(
        CheckAppendedZip(file_, std::max(flatbuffer_bytes_, buffers_.end())));
    model_.has_trailing_buffers = buffers_.end() > 0;
    for (uint32_t type = 0; type < model_.op_types.size(); ++type) {
      if (!is_type_used_[type]) model_.unused_op_types.push_back(type);
    }
    model_.buffers = std::move(buffers_).Release();
    return std::move(model_);
  }

 private:
  template <typename Source, typename Part, typename... Context>
  absl::Status ReadList(std::string_view noun, const TableList<Source>* list,
                        std::vector<Part>& parts, const Context&... context) {
    TOCO_RETURN_IF_ERROR(budget_.Spend(OrEmpty(list).size() * sizeof(Part)));
    parts.reserve(OrEmpty(list).size());
    for (const Source* source : OrEmpty(list)) {
      const absl::Status status =
          Read(*source, parts.emplace_back(), context...);
      if (!status.ok()) {
        return WithContext(fmt::format("{} {}", noun, parts.size() - 1),
                           status);
      }
    }
    return absl::OkStatus();
  }

  absl::Status Read(const flatbuffers::String* source, std::string& text) {
    TOCO_RETURN_IF_ERROR(budget_.Spend(View(source).size()));
    text = ToValidUtf8(View(source));
    return absl::OkStatus();
  }

  absl::Status Read(const tflite::OperatorCode& source, OpType& type) {
    const auto old_code = int32_t{source.deprecated_builtin_code()};
    const int32_t code = std::max(source.builtin_code(), old_code);
    // Old files set only the deprecated field, and the new one defaults to 0.
    if (code < 0 || (code == 0 && old_code < 0)) {
      return DamageError("the model is damaged: an op's number is negative");
    }
    type.version = source.version();
    if (code != kCustomOpCode) {
      type.name = BuiltinOpName(code);
      type.code = code;
      return absl::OkStatus();
    }
    TOCO_RETURN_IF_ERROR(Read(source.custom_code(), type.name));
    type.kind = OpKind::kCustom;
    if (type.name.starts_with(kSelectOpPrefix) &&
        type.name != kSelectOpPrefix) {
      type.kind = OpKind::kSelect;
      type.name.erase(0, kSelectOpPrefix.size());
    }
    return absl::OkStatus();
  }

  absl::Status Read(const tflite::SubGraph& source, Subgraph& subgraph) {
    TOCO_RETURN_IF_ERROR(Read(source.name(), subgraph.name));
    TOCO_RETURN_IF_ERROR(ReadList("tensor", source.tensors(), subgraph.tensors,
                                  OrEmpty(source.tensors()).size()));
    for (const auto& [list, indices] :
         {std::pair(source.inputs(), &subgraph.inputs),
          std::pair(source.outputs(), &subgraph.outputs)}) {
      for (const int32_t index : OrEmpty(list)) {
        TOCO_RETURN_IF_ERROR(UsePort(index, subgraph));
        indices->push_back(index);
      }
    }
    if (detail_ == TfliteDetail::kAll)
      TOCO_RETURN_IF_ERROR(ReadSmallConstants(subgraph));
    return ReadList("operator", source.operators(), subgraph.operators,
                    subgraph);
  }

  absl::Status ReadSmallConstants(Subgraph& subgraph) {
    for (int32_t index = 0; index < std::ssize(subgraph.tensors); ++index) {
      const Tensor& tensor = subgraph.tensors[index];
      if (!tensor.buffer || tensor.sparsity) continue;
      const uint64_t count =
          ElementCount(tensor.stored_shape).value_or(UINT64_MAX);
      if (count > kMaxSmallConstantValues || !IsReal(tensor.type)) continue;
      const Buffer& buffer = buffers_.At(*tensor.buffer);
      if (!buffer.external_file.empty() ||
          buffer.size * 8 < count * ElementBits(tensor.type))
        continue;
      TOCO_RETURN_IF_ERROR(budget_.Spend(count * sizeof(double)));
      subgraph.small_constants.emplace_hint(
          subgraph.small_constants.end(), index,
          RealsOf(tensor.type, file_.view().substr(buffer.offset), count));
    }
    return absl::OkStatus();
  }

  TOCO_INLINE_CALLS absl::Status Read(const tflite::Tensor& source,
                                      Tensor& tensor, size_t tensor_count) {
    if (detail_ == TfliteDetail::kAll)
      TOCO_RETURN_IF_ERROR(Read(source.name(), tensor.name));
    TOCO_ASSIGN_OR_RETURN(tensor.buffer, buffers_.Find(source));
    tensor.type_code = int32_t{source.type()};
    tensor.type = ElementTypeFromTflite(tensor.type_code);

    tensor.is_variable = source.is_variable();
    const IndexList& stored = OrEmpty(source.shape());
    const IndexList& dynamic = OrEmpty(source.shape_signature());
    TOCO_RETURN_IF_ERROR(budget_.SpendOnShape(stored.size() + dynamic.size()));
    tensor.stored_shape.assign(stored.begin(), stored.end());
    if (dynamic.size() > 0) {
      tensor.shape.emplace(dynamic.begin(), dynamic.end());
    } else if (stored.size() > 0 || source.has_rank() || tensor.buffer ||
               (source.shape() != nullptr && !uses_has_rank_)) {
      tensor.shape = tensor.stored_shape;
    }
    return ReadEncodings(source, file_.view(), tensor_count, detail_, budget_,
                         tensor);
  }

  TOCO_INLINE_CALLS absl::Status Read(const tflite::Operator& source,
                                      Operator& op, const Subgraph& subgraph) {
    op.type = source.opcode_index();
    TOCO_RETURN_IF_ERROR(
        CheckIndex("operator code", op.type, model_.op_types.size()));
    is_type_used_[op.type] = true;
    const std::string& name = model_.op_types[op.type].name;
    if (name.empty()) {
      return DamageError("the model is damaged: a custom op has no name");
    }
    TOCO_RETURN_IF_ERROR(budget_.Spend(2 * name.size()));

    TOCO_RETURN_IF_ERROR(
        ReadOperands(source.inputs(), subgraph, /*by_name=*/false, op.inputs));
    TOCO_RETURN_IF_ERROR(
        ReadOperands(source.outputs(), subgraph, /*by_name=*/true, op.outputs));
    TOCO_RETURN_IF_ERROR(ReadOperands(source.intermediates(), subgraph,
                                      /*by_name=*/false, op.intermediates));

    TOCO_RETURN_IF_ERROR(ReadOptions(source, detail_, budget_, op));
    for (const int32_t index : op.called_subgraphs) {
      TOCO_RETURN_IF_ERROR(
          CheckIndex("subgraph", index, OrEmpty(source_.subgraphs()).size()));
    }
    if (source.custom_options() != nullptr)
      op.custom_options = Locate(file_.view(), source.custom_options());
    if (const uint64_t offset = source.large_custom_options_offset();
        offset > 1) {
      TOCO_ASSIGN_OR_RETURN(
          op.custom_options,
          buffers_.LocateTrailing(offset, source.large_custom_options_size()));
    }
    return absl::OkStatus();
  }

  absl::Status Read(const tflite::SignatureDef& source, Signature& signature) {
    TOCO_RETURN_IF_ERROR(Read(source.signature_key(), signature.key));
    signature.subgraph = source.subgraph_index();
    TOCO_RETURN_IF_ERROR(
        CheckIndex("subgraph", signature.subgraph, model_.subgraphs.size()));
    const Subgraph& subgraph = model_.subgraphs[signature.subgraph];
    TOCO_RETURN_IF_ERROR(
        ReadList("input", source.inputs(), signature.inputs, subgraph));
    return ReadList("output", source.outputs(), signature.outputs, subgraph);
  }

  absl::Status Read(const tflite::TensorMap& source, Signature::Port& port,
                    const Subgraph& subgraph) {
    TOCO_RETURN_IF_ERROR(UsePort(source.tensor_index(), subgraph));
    port.tensor = static_cast<int32_t>(source.tensor_index());
    return Read(source.name(), port.name);
  }

  absl::Status ReadOperands(const IndexList* list, const Subgraph& subgraph,
                            bool by_name, Indices& indices) {
    for (const int32_t index : OrEmpty(list)) {
      TOCO_RETURN_IF_ERROR(index == kOmittedTensor
                               ? budget_.SpendOnShape(0)
                               : UseTensor(index, subgraph, by_name));
      indices.push_back(index);
    }
    return absl::OkStatus();
  }

  // Checks a tensor index, and charges the budget for a log repeating the
  // tensor.
  absl::Status UseTensor(int64_t index, const Subgraph& subgraph,
                         bool by_name) {
    TOCO_RETURN_IF_ERROR(CheckIndex("tensor", index, subgraph.tensors.size()));
    const Tensor& tensor = subgraph.tensors[static_cast<size_t>(index)];
    TOCO_RETURN_IF_ERROR(budget_.Spend(by_name ? tensor.name.size() : 0));
    return budget_.SpendOn(tensor);
  }

  // Checks the index of an input or output tensor, whose scales are shown too.
  absl::Status UsePort(int64_t index, const Subgraph& subgraph) {
    TOCO_RETURN_IF_ERROR(UseTensor(index, subgraph, /*by_name=*/true));
    const auto& quantization =
        subgraph.tensors[static_cast<size_t>(index)].quantization;
    return quantization ? budget_.SpendOnShape(quantization->scales.size() +
                                               quantization->zero_points.size())
                        : absl::OkStatus();
  }

  const Bytes& file_;
  uint64_t flatbuffer_bytes_;
  TfliteDetail detail_;
  const tflite::Model& source_;
  bool uses_has_rank_;
  SizeBudget budget_;
  TfliteBuffers buffers_;
  Model model_;
  std::vector<bool> is_type_used_;
};

}  // namespace

absl::StatusOr<Model> ReadTflite(const Bytes& file, TfliteDetail detail) {
  TOCO_ASSIGN_OR_RETURN(const Bytes aligned, Aligned(file));
  TOCO_ASSIGN_OR_RETURN(const uint64_t flatbuffer_bytes,
                        VerifyTflite(aligned.view()));
  return Reader(aligned, flatbuffer_bytes, detail).ReadModel();
}

}  // namespace toco_log
