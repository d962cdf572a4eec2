#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_HISTOGRAM_FILLER_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_HISTOGRAM_FILLER_H_

#include <cstddef>
#include <span>
#include <string_view>

#include "libtoco_log/src/summary/histogram/histogram_state.h"
#include "libtoco_log/src/summary/histogram/moments.h"
#include "libtoco_log/summary/histogram.h"
#include "libtoco_log/tensor/element_type.h"

namespace toco_log {

// The tuned path of Histogram::Add: it splits an input among threads, and picks
// the way to count each type. Where `min` or `max` is zero, it has the sign of
// the first zero, as in TensorFlow.
class HistogramFiller {
 public:
  explicit HistogramFiller(HistogramState& histogram) : histogram_(histogram) {}

  NonFinite Add(ElementType type, std::string_view elements, size_t threads);

 private:
  NonFinite AddPart(ElementType type, std::string_view elements);
  NonFinite AddByPattern(ElementType type, std::string_view elements);
  NonFinite AddNarrowValue(double value, uint64_t times);
  void Add16BitCounts(std::span<const uint32_t> counts, int64_t lowest);

  template <typename Stored>
  NonFinite AddByBlock(std::string_view elements);

  template <typename Float>
  NonFinite AddMoments(std::span<const Float> block, const Moments& of_block);

  HistogramState& histogram_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_HISTOGRAM_FILLER_H_
