#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_BUCKETS_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_BUCKETS_H_

#include <memory>
#include <mutex>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "libtoco_log/src/summary/histogram/slot_table.h"

namespace toco_log {

// A histogram's limits, with the tables made from them. Threads may share it.
class Buckets {
 public:
  // TensorFlow's 1,551 default limits.
  static const std::shared_ptr<const Buckets>& Default();

  // `limits` are increasing, and end with DBL_MAX.
  explicit Buckets(std::vector<double> limits) : limits_(std::move(limits)) {}

  const std::vector<double>& limits() const { return limits_; }

  // Made on first use.
  template <typename Float>
  const std::optional<SlotTable<Float>>& table() const {
    auto& lazy = std::get<LazyTable<Float>>(tables_);
    std::call_once(lazy.once,
                   [&] { lazy.table = SlotTable<Float>::For(limits_); });
    return lazy.table;
  }

 private:
  template <typename Float>
  struct LazyTable {
    std::once_flag once;
    std::optional<SlotTable<Float>> table;
  };

  std::vector<double> limits_;
  mutable std::tuple<LazyTable<float>, LazyTable<double>> tables_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_BUCKETS_H_
