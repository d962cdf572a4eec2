#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_MOMENTS_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_MOMENTS_H_

#include <cstddef>
#include <limits>
#include <span>

namespace toco_log {

// Values are summed in blocks of this many, and the blocks' sums exactly.
inline constexpr size_t kBlockValues = 1024;

// Value i of a block goes to sum i % kRunningSums, whatever the width of a
// vector.
inline constexpr size_t kRunningSums = 8;

struct Moments {
  double min = std::numeric_limits<double>::max();
  double max = std::numeric_limits<double>::lowest();
  double sum = 0;
  double sum_squares = 0;
};

// The moments of one block, with the best SIMD that the processor has. Each
// instruction set rounds the same additions, so all give the same bits. If
// `sum` is not finite, the rest means nothing.
Moments MomentsOf(std::span<const float> block);
Moments MomentsOf(std::span<const double> block);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_MOMENTS_H_
