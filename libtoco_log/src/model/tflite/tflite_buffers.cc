#include "libtoco_log/src/model/tflite/tflite_buffers.h"

#include <algorithm>
#include <utility>

#include "libtoco_log/base/bytes.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/model/tflite/flatbuffer_views.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "schemas/tflite_generated.h"

namespace toco_log {

absl::Status CheckIndex(std::string_view noun, int64_t index, uint64_t count) {
  if (index >= 0 && std::cmp_less(index, count)) return absl::OkStatus();
  return DamageError(
      "the model is damaged: {} index {} is out of range ({} in all)", noun,
      index, count);
}

absl::Status TfliteBuffers::Read(const tflite::Model& model,
                                 SizeBudget& budget) {
  const auto& own = OrEmpty(model.buffers());
  own_count_ = own.size();
  TOCO_RETURN_IF_ERROR(budget.Spend(own_count_ * sizeof(Buffer)));
  buffers_.reserve(own_count_);
  for (const tflite::Buffer* source : own) {
    Buffer& buffer = buffers_.emplace_back(Locate(file_, source->data()));
    if (source->offset() == 0) continue;
    const auto trailing = LocateTrailing(source->offset(), source->size());
    if (!trailing.ok())
      return WithContext(fmt::format("buffer {}", buffers_.size() - 1),
                         trailing.status());
    if (buffer.size == 0) buffer = *trailing;
  }
  return WithContext("an external buffer", ReadExternal(model, budget));
}

absl::Status TfliteBuffers::ReadExternal(const tflite::Model& model,
                                         SizeBudget& budget) {
  const auto& groups = OrEmpty(model.external_buffer_groups());
  for (const auto* source : OrEmpty(model.external_buffers())) {
    TOCO_RETURN_IF_ERROR(CheckIndex("group", source->group(), groups.size()));
    const std::string_view name = View(groups.Get(source->group())->name());
    TOCO_RETURN_IF_ERROR(budget.Spend(sizeof(Buffer) + name.size()));
    index_by_external_id_.emplace(source->id(), buffers_.size());
    buffers_.push_back({
        .offset = source->offset(),
        .size = source->length(),
        .external_file = name.empty() ? fmt::format("group {}", source->group())
                                      : ToValidUtf8(name),
    });
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<uint32_t>> TfliteBuffers::Find(
    const tflite::Tensor& tensor) const {
  const uint32_t own = tensor.buffer();
  if (own != 0) TOCO_RETURN_IF_ERROR(CheckIndex("buffer", own, own_count_));
  if (const uint32_t id = tensor.external_buffer(); id != 0) {
    const auto found = index_by_external_id_.find(id);
    if (found != index_by_external_id_.end()) return found->second;
    return DamageError("the model is damaged: no external buffer has the id {}",
                       id);
  }
  if (own == 0 || buffers_[own].size == 0) return std::nullopt;
  return own;
}

absl::StatusOr<Buffer> TfliteBuffers::Own(int64_t index) const {
  TOCO_RETURN_IF_ERROR(CheckIndex("buffer", index, own_count_));
  return buffers_[static_cast<size_t>(index)];
}

absl::StatusOr<Buffer> TfliteBuffers::LocateTrailing(uint64_t offset,
                                                     uint64_t size) {
  if (offset <= 1) return Buffer();  // The converter writes 1 as a placeholder.
  if (!CheckedSlice(file_, offset, size)) {
    return DamageError(
        "the model is cut short or damaged: {} bytes of data start at byte {}, "
        "but the file has {} bytes",
        size, offset, file_.size());
  }
  end_ = std::max(end_, offset + size);
  return Buffer{offset, size, {}};
}

}  // namespace toco_log
