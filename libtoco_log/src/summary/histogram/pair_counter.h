// Counts float32 values two at a time. A histogram's cost is one increment in
// memory for each value, so this nearly halves it:
//
// 1. TensorFlow's limits grow by a factor of 1.1. So a value's bucket follows
//    from its sign and its level, the whole part of its logarithm to that base.
//    A polynomial estimates that logarithm for a vector of values at once.
// 2. Real data span few levels. A window of 127 levels, one more for zero, and
//    the sign fit in one byte, which is the value's code.
// 3. The codes of two values select one counter in a table of 256 by 256. At
//    the end, the sums of its rows and columns give the count of each code.
// 4. A value that is too near a limit for the estimate, or outside the window,
//    is counted again by the exact SlotCounter, with its group of 32. So the
//    result is exact.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_PAIR_COUNTER_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_PAIR_COUNTER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "libtoco_log/src/summary/histogram/counters.h"
#include "libtoco_log/src/summary/histogram/level_pairs.h"
#include "libtoco_log/src/summary/histogram/moments.h"

namespace toco_log {

// Counts floats in TensorFlow's default buckets.
class PairCounter {
 public:
  // For fewer values, clearing and summing the counters costs more than it
  // saves.
  static constexpr size_t kMinValues = size_t{1} << 17;

  // `buckets` has a count for each default limit. The arguments must outlive
  // this object.
  PairCounter(SlotCounter<float>& exact, std::span<uint64_t> buckets);

  // Counts up to kBlockValues, and returns their moments.
  Moments Count(std::span<const float> block);

  // Adds the counts so far to the buckets.
  void Flush();

 private:
  void PlaceWindow(double largest);
  void DiscardGroups(uint32_t groups);

  SlotCounter<float>& exact_;
  std::span<uint64_t> buckets_;
  // The limits of the window's levels, while there is a window.
  std::span<const double> window_;
  // Once the data do not suit a window, so many blocks go to `exact_`.
  size_t blocks_to_wait_ = 0;
  size_t next_wait_ = 1;
  std::vector<uint32_t> counters_;
  LevelPairs pairs_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_PAIR_COUNTER_H_
