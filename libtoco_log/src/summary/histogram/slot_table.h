#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_SLOT_TABLE_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_SLOT_TABLE_H_

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace toco_log {

// TensorFlow runs its kernels with subnormal numbers flushed to zero.
template <typename Float>
Float Flushed(Float value) {
  return std::abs(value) < std::numeric_limits<Float>::min()
             ? std::copysign(Float{0}, value)
             : value;
}

// The first of the rising `limits` that is greater than `value`, else the last.
size_t SearchBucket(std::span<const double> limits, double value);

// Buckets a float or a double with one look-up and no comparison.
//
// Taken as unsigned numbers, the bit patterns fall into slots: runs that share
// a bucket. The sign, the exponent and four more bits are a key, within which
// at most one slot ends. A key's entry is what must be added to a pattern so
// that the top bits become its slot, with a carry exactly where the next one
// starts.
template <typename Float>
struct SlotTable {
  using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;

  static constexpr int kKeyShift = std::numeric_limits<Float>::digits - 5;
  static constexpr size_t kMaxSlots = 2048;
  static constexpr size_t kNotFinite = SIZE_MAX;

  // Nothing if the limits are too many, or too close together.
  static std::optional<SlotTable> For(std::span<const double> limits);

  std::vector<Bits> addend_by_key;
  // kNotFinite for the slots of infinities and NaNs.
  std::vector<size_t> bucket_by_slot;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_SLOT_TABLE_H_
