#include "libtoco_log/src/model/tflite/embedded_models.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/spool.h"
#include "libtoco_log/src/model/tflite/flatbuffer_views.h"
#include "libtoco_log/src/model/tflite/tflite_verifier.h"
#include "schemas/tflite_generated.h"

namespace toco_log {
namespace {

// Every program that loads models has the identifier as a constant, too. So
// this asks for a root table near the start, whose first field is version 3.
bool StartsAsModel(std::string_view data) {
  constexpr int64_t kMaxRootOffset = 1024;
  const auto number_at = [&]<typename T>(T /*type*/, int64_t offset) {
    return int64_t{ReadLittleEndian<T>(data, offset).value_or(0)};
  };
  const int64_t root = number_at(uint32_t{}, 0);
  if (root % 4 != 0 || root < 8 || root > kMaxRootOffset) return false;
  const int64_t vtable = root - number_at(int32_t{}, root);
  if (vtable < 8) return false;
  const int64_t version_field = number_at(uint16_t{}, vtable + 4);
  return version_field > 0 && number_at(uint32_t{}, root + version_field) == 3;
}

// The size of the model at the start of `data`, with any weights that follow
// its FlatBuffer.
absl::StatusOr<uint64_t> MeasureModel(std::string_view data) {
  TOCO_ASSIGN_OR_RETURN(uint64_t size, VerifyTflite(data));
  const auto cover = [&](uint64_t offset, uint64_t bytes) {
    if (CheckedSlice(data, offset, bytes))
      size = std::max(size, offset + bytes);
  };
  const tflite::Model& model = *tflite::GetModel(data.data());
  for (const tflite::Buffer* buffer : OrEmpty(model.buffers()))
    cover(buffer->offset(), buffer->size());
  for (const auto* subgraph : OrEmpty(model.subgraphs())) {
    for (const tflite::Operator* op : OrEmpty(subgraph->operators()))
      cover(op->large_custom_options_offset(), op->large_custom_options_size());
  }
  return size;
}

class EmbeddedModels : public Container {
 public:
  explicit EmbeddedModels(Bytes image) : image_(std::move(image)) {}

  absl::Status Find(size_t max_members) {
    constexpr std::string_view kIdentifier = "TFL3";
    constexpr size_t kWindowBytes = size_t{4} << 20;
    const std::string_view data = image_.view();
    size_t released = 0;
    for (size_t at = kIdentifier.size(); at < data.size();) {
      released = image_.ReleasePages(released, at);
      const std::string_view window =
          data.substr(at, kWindowBytes + kIdentifier.size());
      const auto* found = static_cast<const char*>(
          memmem(window.data(), window.size(), kIdentifier.data(),
                 kIdentifier.size()));
      if (found == nullptr) {
        at += kWindowBytes;
        continue;
      }
      const size_t start = found - data.data() - kIdentifier.size();
      at = found - data.data() + 1;
      if (!StartsAsModel(data.substr(start))) continue;
      if (members_.size() == max_members)
        return LimitError("its models are past the limit of {}", max_members);
      absl::StatusOr<Bytes> model = ModelAt(start);
      members_.push_back({.name = fmt::format("offset_{}", start),
                          .size = model.ok() ? model->size() : 0,
                          .is_model = true});
      at = std::max<size_t>(at, start + members_.back().size);
      models_.push_back(std::move(model));
      // Finding where a model is damaged takes as long as reading the image.
      constexpr int kMaxDamagedModels = 16;
      if (!models_.back().ok() && ++damaged_ == kMaxDamagedModels) break;
    }
    return absl::OkStatus();
  }

  const std::vector<Member>& members() const override { return members_; }

  absl::StatusOr<Bytes> Peek(size_t index, uint64_t size) const override {
    TOCO_ASSIGN_OR_RETURN(const Bytes model, models_[index]);
    return *model.Slice(0, std::min<uint64_t>(size, model.size()));
  }

  absl::StatusOr<Bytes> Open(size_t index) const override {
    return models_[index];
  }

 private:
  absl::StatusOr<Bytes> ModelAt(size_t start) {
    const size_t shift = start % shifted_.size();
    std::optional<Bytes>& shifted = shifted_.at(shift);
    if (!shifted) {
      TOCO_ASSIGN_OR_RETURN(
          shifted, Aligned(*image_.Slice(shift, image_.size() - shift)));
    }
    TOCO_ASSIGN_OR_RETURN(const uint64_t size,
                          MeasureModel(shifted->view().substr(start - shift)));
    return *shifted->Slice(start - shift, size);
  }

  Bytes image_;
  // The image from each of its first bytes on, aligned as the verifier needs.
  // However many models it has, it is copied at most this often.
  std::array<std::optional<Bytes>, 8> shifted_;
  std::vector<Member> members_;
  std::vector<absl::StatusOr<Bytes>> models_;
  int damaged_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Container>> OpenEmbeddedModels(
    const Bytes& image, size_t max_members) {
  auto models = std::make_unique<EmbeddedModels>(image);
  TOCO_RETURN_IF_ERROR(models->Find(max_members));
  return models;
}

}  // namespace toco_log
