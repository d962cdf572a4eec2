// The inner loops of a histogram. An increment has to wait for the last one of
// the same counter, so neighbouring values go to different rows of counters, or
// equal ones are added at once. Each takes fewer than 2^32 values.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_COUNTERS_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_COUNTERS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "libtoco_log/src/summary/histogram/slot_table.h"

namespace toco_log {

// Counts floats or doubles by slot.
template <typename Float>
class SlotCounter {
 public:
  explicit SlotCounter(const SlotTable<Float>& table) : table_(table) {}

  void Count(std::span<const Float> values);
  void Count(Float value, uint32_t times);

  // Adds the counts of finite values to those of their buckets.
  void AddTo(std::span<uint64_t> buckets) const;

 private:
  static constexpr size_t kRows = 8;
  // Not a power of two, or a slot's counters would share a cache set.
  static constexpr size_t kRowSize = SlotTable<Float>::kMaxSlots + 48;

  const SlotTable<Float>& table_;
  std::vector<uint32_t> counters_ = std::vector<uint32_t>(kRows * kRowSize);
};

// How often each bit pattern comes in `elements`, of one byte or of two.
std::vector<uint32_t> CountBytes(std::string_view elements);
std::vector<uint32_t> CountBytePairs(std::string_view elements);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_COUNTERS_H_
