#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_EXACT_SUM_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_EXACT_SUM_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace toco_log {

// A sum of doubles that is rounded only when it is read, so the order of its
// terms makes no difference.
class ExactSum {
 public:
  // Adds `value`, `times` times over. An infinity stays; NaN is not allowed.
  void Add(double value, uint64_t times = 1);
  void Add(const ExactSum& other);

  // The nearest double, or an infinity if the sum is too large for one.
  double Rounded() const;

 private:
  // Room for DBL_MAX times 2^64, in units of the smallest double.
  static constexpr size_t kWords = 35;
  using Words = std::array<uint64_t, kWords>;

  static void AddAt(size_t index, uint64_t term, Words& words);

  // Kept apart, so that a carry never runs far. The lowest word comes first.
  Words positive_ = {};
  Words negative_ = {};
  double infinity_ = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_EXACT_SUM_H_
