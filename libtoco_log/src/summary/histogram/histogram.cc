#include "libtoco_log/summary/histogram.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "libtoco_log/src/summary/histogram/buckets.h"
#include "libtoco_log/src/summary/histogram/histogram_filler.h"
#include "libtoco_log/src/summary/histogram/histogram_state.h"
#include "libtoco_log/src/summary/histogram/slot_table.h"

namespace toco_log {

void NonFinite::Append(const NonFinite& later, uint64_t offset) {
  if (count() == 0 && later.count() > 0) {
    first_index = offset + later.first_index;
    first_is_nan = later.first_is_nan;
  }
  nans += later.nans;
  infinities += later.infinities;
}

std::string NonFinite::Message(std::string_view name) const {
  return (first_is_nan ? "Nan in summary histogram for: "
                       : "Infinity in Histogram for: ") +
         std::string(name);
}

NonFinite HistogramState::Add(double value, uint64_t times) {
  if (std::isnan(value)) return {.nans = times, .first_is_nan = true};
  if (std::isinf(value)) return {.infinities = times};
  if (times == 0) return {};
  counts[SearchBucket(limits(), Flushed(value))] += times;
  WidenRange(value, value);
  sum.Add(value, times);
  sum_squares.Add(value * value, times);
  return {};
}

void HistogramState::WidenRange(double low, double high) {
  if (Flushed(low) < Flushed(min)) min = low;
  if (Flushed(high) > Flushed(max)) max = high;
}

void HistogramState::Merge(const HistogramState& other) {
  std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
  WidenRange(other.min, other.max);
  sum.Add(other.sum);
  sum_squares.Add(other.sum_squares);
}

Histogram::Histogram()
    : state_(std::make_unique<HistogramState>(Buckets::Default())) {}

Histogram::Histogram(const Histogram& other)
    : state_(std::make_unique<HistogramState>(*other.state_)) {}

Histogram& Histogram::operator=(const Histogram& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}

Histogram::~Histogram() = default;

NonFinite Histogram::Add(ElementType type, std::string_view elements,
                         size_t threads) {
  return HistogramFiller(*state_).Add(type, elements, threads);
}

NonFinite Histogram::Add(double value, uint64_t times) {
  return state_->Add(value, times);
}

uint64_t Histogram::count() const {
  return std::accumulate(counts().begin(), counts().end(), uint64_t{0});
}

double Histogram::min() const { return state_->min; }
double Histogram::max() const { return state_->max; }
double Histogram::sum() const { return state_->sum.Rounded(); }
double Histogram::sum_squares() const { return state_->sum_squares.Rounded(); }
std::span<const double> Histogram::limits() const { return state_->limits(); }
std::span<const uint64_t> Histogram::counts() const { return state_->counts; }

double Histogram::Percentile(double percent) const {
  const double rank =
      static_cast<double>(count()) * (std::clamp(percent, 0.0, 100.0) / 100);
  uint64_t below = 0;
  for (size_t bucket = 0; bucket < counts().size();
       below += counts()[bucket++]) {
    if (counts()[bucket] == 0 ||
        static_cast<double>(below + counts()[bucket]) < rank)
      continue;
    const double left = below == 0 ? min() : limits()[bucket - 1];
    return std::lerp(left, std::min(limits()[bucket], max()),
                     (rank - static_cast<double>(below)) /
                         static_cast<double>(counts()[bucket]));
  }
  return 0;
}

}  // namespace toco_log
