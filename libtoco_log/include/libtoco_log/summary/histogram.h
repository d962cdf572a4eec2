#ifndef LIBTOCO_LOG_SUMMARY_HISTOGRAM_H_
#define LIBTOCO_LOG_SUMMARY_HISTOGRAM_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {

struct HistogramState;

// The values that Histogram::Add left out.
struct NonFinite {
  uint64_t nans = 0;
  uint64_t infinities = 0;
  // The index and kind of the first such value.
  uint64_t first_index = 0;
  bool first_is_nan = false;

  uint64_t count() const { return nans + infinities; }

  // Adds the counts of a later part of the input, which starts at `offset`.
  void Append(const NonFinite& later, uint64_t offset);

  // TensorFlow's error message for the first one, in the node `name`.
  std::string Message(std::string_view name) const;
};

enum class EmptyBuckets : uint8_t {
  kJoin,  // Adjacent ones are merged, as in HistogramSummary.
  kKeep,
};

// TensorFlow's histogram. A value belongs to the first limit that is greater.
// Except in the sums, a subnormal number counts as zero.
// The result has the same bits for any `threads` and on any processor.
class Histogram {
 public:
  // Makes an empty histogram with TensorFlow's limits.
  Histogram();
  Histogram(const Histogram& other);
  Histogram& operator=(const Histogram& other);
  ~Histogram();

  // `limits` must be finite and increasing. DBL_MAX is appended.
  static absl::StatusOr<Histogram> WithLimits(std::vector<double> limits);

  // Adds the finite ones of `elements`, which are little-endian and need not be
  // aligned. `type` has at least 8 bits, and IsReal. Adding an input in parts
  // of a multiple of 1,024 elements gives the same bits as adding it whole.
  [[nodiscard]] NonFinite Add(ElementType type, std::string_view elements,
                              size_t threads = 1);

  // Adds the finite ones of `values`, which are floats, doubles or integers.
  template <typename T>
  [[nodiscard]] NonFinite Add(std::span<const T> values, size_t threads = 1) {
    return Add(ElementTypeOf<T>(), BytesOf(values), threads);
  }

  // Adds one value, `times` times over, if it is finite.
  [[nodiscard]] NonFinite Add(double value, uint64_t times = 1);

  // Fails if the limits differ.
  absl::Status Merge(const Histogram& other);

  uint64_t count() const;
  // DBL_MAX and -DBL_MAX while there are no values.
  double min() const;
  double max() const;
  double sum() const;
  double sum_squares() const;
  std::span<const double> limits() const;
  // The count of each bucket, in the order of limits().
  std::span<const uint64_t> counts() const;

  // The value below which `percent` of them lie, taking those of a bucket as
  // evenly spread. 0 if there are none.
  double Percentile(double percent) const;

  // A tensorflow.Summary with this as its one value, in wire format.
  std::string EncodeSummary(std::string_view tag,
                            EmptyBuckets empty = EmptyBuckets::kJoin) const;

 private:
  std::unique_ptr<HistogramState> state_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SUMMARY_HISTOGRAM_H_
