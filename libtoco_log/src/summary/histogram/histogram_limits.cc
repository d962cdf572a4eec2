// The methods that can fail. They need Abseil, which the kernel does not link.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/summary/histogram/buckets.h"
#include "libtoco_log/src/summary/histogram/histogram_state.h"
#include "libtoco_log/summary/histogram.h"

namespace toco_log {

absl::StatusOr<Histogram> Histogram::WithLimits(std::vector<double> limits) {
  for (size_t index = 0; index < limits.size(); ++index) {
    if (!std::isfinite(limits[index]) ||
        (index > 0 && limits[index] <= limits[index - 1])) {
      return InvalidError("limits must be finite and rise, but number {} is {}",
                          index + 1, limits[index]);
    }
  }
  constexpr double kLast = std::numeric_limits<double>::max();
  if (limits.empty() || limits.back() != kLast) limits.push_back(kLast);
  Histogram histogram;
  *histogram.state_ =
      HistogramState(std::make_shared<const Buckets>(std::move(limits)));
  return histogram;
}

absl::Status Histogram::Merge(const Histogram& other) {
  if (!std::ranges::equal(limits(), other.limits())) {
    return InvalidError("histograms with different limits cannot be merged");
  }
  // It merges a copy, since `other` may be this histogram.
  state_->Merge(HistogramState(*other.state_));
  return absl::OkStatus();
}

}  // namespace toco_log
