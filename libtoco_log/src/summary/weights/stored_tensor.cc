#include "libtoco_log/src/summary/weights/stored_tensor.h"

#include <cstddef>
#include <optional>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/crc32c.h"
#include "libtoco_log/src/io/proto/varint.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

using PieceVisitor = std::function<void(std::string_view)>;

constexpr size_t kInnerCrcBytes = 4;

// A length is stored as a varint, but summed as an integer of a fixed width.
template <typename Width>
uint32_t CrcWithLength(uint64_t length, uint32_t crc) {
  const auto fixed = static_cast<Width>(length);
  return Crc32c(BytesOf<Width>({&fixed, 1}), crc);
}

uint32_t ReadNumbers(const Bytes& data, const PieceVisitor& visit) {
  // Worth several threads, and still in the cache when it is read again.
  constexpr size_t kPieceBytes = size_t{4} << 20;
  uint32_t crc = 0;
  size_t released = 0;
  for (size_t start = 0; start < data.size(); start += kPieceBytes) {
    const std::string_view piece = data.view().substr(start, kPieceBytes);
    visit(piece);
    crc = Crc32c(piece, crc);
    released = data.ReleasePages(released, start + piece.size());
  }
  return crc;
}

// The layout is all the lengths, a checksum of them, and then all the strings.
std::optional<uint32_t> ReadStrings(std::string_view data, uint64_t count,
                                    const PieceVisitor& visit) {
  uint32_t crc = 0;
  for (; count > 0; --count) {
    uint64_t length = 0;
    if (!TakeVarint(data, length)) return std::nullopt;
    crc = length <= UINT32_MAX ? CrcWithLength<uint32_t>(length, crc)
                               : CrcWithLength<uint64_t>(length, crc);
  }
  if (data.size() < kInnerCrcBytes) return std::nullopt;
  visit(data.substr(kInnerCrcBytes));
  return Crc32c(data, crc);
}

// Each element is a length, a message and a checksum.
std::optional<uint32_t> CrcOfVariants(std::string_view data) {
  uint32_t crc = 0;
  while (!data.empty()) {
    uint64_t length = 0;
    if (!TakeVarint(data, length) ||
        !CheckedSlice(data, length, kInnerCrcBytes))
      return std::nullopt;
    const std::string_view element = data.substr(0, length + kInnerCrcBytes);
    crc = Crc32c(element, CrcWithLength<uint64_t>(length, crc));
    data.remove_prefix(element.size());
  }
  return crc;
}

}  // namespace

absl::Status ReadStoredTensor(const StoredTensor& tensor,
                              const PieceVisitor& visit) {
  const auto& [type, count, data, masked_crc, place] = tensor;
  std::optional<uint32_t> crc;
  if (type == ElementType::kString) {
    crc = ReadStrings(data.view(), count, visit);
  } else if (type == ElementType::kVariant) {
    crc = CrcOfVariants(data.view());
  } else {
    crc = ReadNumbers(data, visit);
  }
  if (crc && MaskCrc(*crc) == masked_crc) return absl::OkStatus();
  return DamageError(
      "{}: its checksum differs; the file is damaged, or belongs to another "
      "checkpoint",
      place);
}

}  // namespace toco_log
