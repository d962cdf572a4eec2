#ifndef LIBTOCO_LOG_SRC_BASE_CRC32C_H_
#define LIBTOCO_LOG_SRC_BASE_CRC32C_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace toco_log {

// The CRC-32C of `data`. To continue a checksum, pass it as `crc`.
uint32_t Crc32c(std::string_view data, uint32_t crc = 0);

// A CRC as TFRecord files and checkpoints store it.
constexpr uint32_t MaskCrc(uint32_t crc) {
  return std::rotr(crc, 15) + 0xa282ead8U;
}

// Gives the CRC-32C of any range of a file in microseconds, after one pass.
class Crc32cIndex {
 public:
  // `file` must outlive this object.
  explicit Crc32cIndex(std::string_view file);

  uint32_t Of(size_t offset, size_t size) const;

 private:
  static constexpr size_t kStride = 1024;

  uint32_t OfFirst(size_t size) const;

  std::string_view file_;
  std::vector<uint32_t> by_stride_ = {0};  // The CRC up to each stride.
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_CRC32C_H_
