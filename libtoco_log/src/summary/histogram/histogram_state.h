// This folder counts values into TensorFlow's histogram, exactly and fast.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_HISTOGRAM_STATE_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_HISTOGRAM_STATE_H_

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "libtoco_log/src/summary/histogram/buckets.h"
#include "libtoco_log/src/summary/histogram/exact_sum.h"
#include "libtoco_log/summary/histogram.h"

namespace toco_log {

// What a Histogram has counted.
struct HistogramState {
  explicit HistogramState(std::shared_ptr<const Buckets> shared_buckets)
      : buckets(std::move(shared_buckets)), counts(limits().size()) {}

  std::span<const double> limits() const { return buckets->limits(); }

  // Adds one value, `times` times over, if it is finite.
  NonFinite Add(double value, uint64_t times = 1);
  void WidenRange(double low, double high);
  // `other` has the same limits.
  void Merge(const HistogramState& other);

  std::shared_ptr<const Buckets> buckets;
  std::vector<uint64_t> counts;
  double min = std::numeric_limits<double>::max();
  double max = std::numeric_limits<double>::lowest();
  ExactSum sum;
  ExactSum sum_squares;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_HISTOGRAM_STATE_H_
