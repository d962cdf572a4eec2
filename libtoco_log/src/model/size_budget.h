#ifndef LIBTOCO_LOG_SRC_MODEL_SIZE_BUDGET_H_
#define LIBTOCO_LOG_SRC_MODEL_SIZE_BUDGET_H_

#include <algorithm>
#include <cstdint>

#include "absl/status/status.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/model/model.h"

namespace toco_log {

// Stops a small file from growing into a huge Model or log by pointing at the
// same names and shapes over and over. A reader charges it before each
// allocation, and for each thing that a log would repeat.
class SizeBudget {
 public:
  // Allows 64 MiB and 64 times `input_bytes`, up to 2 GiB.
  explicit SizeBudget(uint64_t input_bytes)
      : limit_(std::min<uint64_t>(2048U << 20U,
                                  (64 << 20) + (64 * input_bytes))) {}

  absl::Status Spend(uint64_t bytes) {
    spent_ += bytes;
    return spent_ <= limit_ ? absl::OkStatus() : Exceeded();
  }

  // Charges for printing a type and a shape of this rank, or those of `tensor`.
  absl::Status SpendOnShape(uint64_t rank) { return Spend(20 + (12 * rank)); }
  absl::Status SpendOn(const Tensor& tensor) {
    return SpendOnShape(tensor.shape ? tensor.shape->size() : 0);
  }

 private:
  [[gnu::cold]] absl::Status Exceeded() const {
    return LimitError(
        "the graph's names and shapes, written out, pass the limit of {} MiB",
        limit_ >> 20U);
  }

  uint64_t limit_;
  uint64_t spent_ = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_SIZE_BUDGET_H_
