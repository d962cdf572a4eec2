#include "libtoco_log/src/base/crc32c.h"

#include <isa-l/crc.h>

#include <array>
#include <bit>

namespace toco_log {
namespace {

// The product of two polynomials modulo CRC-32C's. The top bit is x^0.
constexpr uint32_t MultiplyPolynomials(uint32_t left, uint32_t right) {
  constexpr uint32_t kModulus = 0x82f63b78;
  uint32_t product = 0;
  for (; left != 0; left <<= 1U) {
    product ^= right * (left >> 31U);
    right = (right >> 1U) ^ (kModulus * (right & 1U));
  }
  return product;
}

// Entry n is what 2^n further bytes multiply a CRC by.
constexpr auto kByteShifts = [] {
  std::array<uint32_t, 64> shifts = {uint32_t{1} << (31 - 8)};
  for (size_t index = 1; index < shifts.size(); ++index) {
    shifts[index] = MultiplyPolynomials(shifts[index - 1], shifts[index - 1]);
  }
  return shifts;
}();

}  // namespace

uint32_t Crc32c(std::string_view data, uint32_t crc) {
  constexpr size_t kMostAtOnce = size_t{1} << 30;  // ISA-L takes an int.
  for (size_t start = 0; start < data.size(); start += kMostAtOnce) {
    const std::string_view part = data.substr(start, kMostAtOnce);
    crc = ~crc32_iscsi(
        reinterpret_cast<unsigned char*>(const_cast<char*>(part.data())),
        static_cast<int>(part.size()), ~crc);
  }
  return crc;
}

Crc32cIndex::Crc32cIndex(std::string_view file) : file_(file) {
  for (; file.size() >= kStride; file.remove_prefix(kStride)) {
    by_stride_.push_back(Crc32c(file.substr(0, kStride), by_stride_.back()));
  }
}

uint32_t Crc32cIndex::OfFirst(size_t size) const {
  return Crc32c(file_.substr(size / kStride * kStride, size % kStride),
                by_stride_[size / kStride]);
}

uint32_t Crc32cIndex::Of(size_t offset, size_t size) const {
  // A CRC is linear, so the contribution of the earlier bytes can be removed.
  uint32_t before = OfFirst(offset);
  for (size_t rest = size; rest != 0; rest &= rest - 1) {
    before = MultiplyPolynomials(before, kByteShifts[std::countr_zero(rest)]);
  }
  return OfFirst(offset + size) ^ before;
}

}  // namespace toco_log
