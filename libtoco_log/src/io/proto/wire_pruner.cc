#include "libtoco_log/src/io/proto/wire_pruner.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/proto/varint.h"

namespace toco_log {
namespace {

namespace pb = google::protobuf;
using Wire = pb::internal::WireFormatLite;

constexpr int kMaxWholeBytes = 1024;
constexpr size_t kMaxDepth = 64;

class Pruner {
 public:
  Pruner(const Bytes& wire, const BulkyMessage& bulky)
      : wire_(wire),
        bulky_(bulky),
        input_(reinterpret_cast<const uint8_t*>(wire.view().data()),
               static_cast<int>(wire.size())) {}

  absl::StatusOr<std::string> Prune(const pb::Descriptor& type) && {
    open_.push_back({.type = &type, .end = static_cast<int>(wire_.size())});
    while (open_.size() > 1 || input_.CurrentPosition() < open_.back().end) {
      if (input_.CurrentPosition() == open_.back().end) {
        CloseMessage();
      } else {
        TOCO_RETURN_IF_ERROR(CopyField());
      }
      released_ = wire_.ReleasePages(released_, input_.CurrentPosition());
    }
    return std::move(output_);
  }

 private:
  struct OpenMessage {
    const pb::Descriptor* type = nullptr;
    int start = 0;
    int end = 0;
    size_t output_start = 0;
  };

  absl::Status CopyField() {
    const int start = input_.CurrentPosition();
    const uint32_t tag = input_.ReadTagNoLastTag();
    const pb::FieldDescriptor* field = KeptField(Wire::GetTagFieldNumber(tag));
    if (field != nullptr && field->message_type() != nullptr) {
      return OpenField(tag, *field, start);
    }
    if (!Wire::SkipField(&input_, tag) ||
        input_.CurrentPosition() > open_.back().end) {
      return Damage(start);
    }
    if (field != nullptr) {
      output_ += wire_.view().substr(start, input_.CurrentPosition() - start);
    }
    return absl::OkStatus();
  }

  const pb::FieldDescriptor* KeptField(int number) const {
    const OpenMessage& message = open_.back();
    if (message.type == bulky_.type && number > bulky_.last_kept_field &&
        message.end - message.start > kMaxWholeBytes) {
      return nullptr;
    }
    return message.type->FindFieldByNumber(number);
  }

  absl::Status OpenField(uint32_t tag, const pb::FieldDescriptor& field,
                         int start) {
    int size = 0;
    if (Wire::GetTagWireType(tag) != Wire::WIRETYPE_LENGTH_DELIMITED ||
        !input_.ReadVarintSizeAsInt(&size) ||
        size > open_.back().end - input_.CurrentPosition()) {
      return Damage(start);
    }
    if (open_.size() > kMaxDepth) {
      return LimitError("byte {}: messages are nested past the limit of {}",
                        start, kMaxDepth);
    }
    AppendVarint(tag, output_);
    open_.push_back({.type = field.message_type(),
                     .start = input_.CurrentPosition(),
                     .end = input_.CurrentPosition() + size,
                     .output_start = output_.size()});
    return absl::OkStatus();
  }

  void CloseMessage() {
    const OpenMessage message = open_.back();
    open_.pop_back();
    if (message.type == bulky_.type) {
      for (const auto& [number, value] :
           {std::pair(bulky_.offset_field, message.start),
            std::pair(bulky_.size_field, message.end - message.start)}) {
        AppendVarint(Wire::MakeTag(number, Wire::WIRETYPE_VARINT), output_);
        AppendVarint(value, output_);
      }
    }
    // Each byte moves once for each message around it, so at most kMaxDepth
    // times.
    std::string length;
    AppendVarint(output_.size() - message.output_start, length);
    output_.insert(message.output_start, length);
  }

  absl::Status Damage(int position) const {
    return DamageError(
        "byte {}: the file is cut short or damaged: a field of a {} is not "
        "valid",
        position, open_.back().type->name());
  }

  const Bytes& wire_;
  const BulkyMessage& bulky_;
  pb::io::CodedInputStream input_;
  std::vector<OpenMessage> open_;
  std::string output_;
  size_t released_ = 0;
};

}  // namespace

absl::StatusOr<std::string> PruneWire(const Bytes& wire,
                                      const pb::Descriptor& type,
                                      const BulkyMessage& bulky) {
  if (std::cmp_greater_equal(wire.size(), std::numeric_limits<int>::max())) {
    return LimitError("larger than protobuf's limit of 2 GiB");
  }
  return Pruner(wire, bulky).Prune(type);
}

}  // namespace toco_log
