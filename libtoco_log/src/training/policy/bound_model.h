#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_BOUND_MODEL_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_BOUND_MODEL_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/status.h"

namespace toco_log {

// A model with fixed lists of inputs and outputs, and the memory for them. It
// is what a ModelEvaluator runs, in our evaluator or in TensorFlow.
class BoundModel {
 public:
  virtual ~BoundModel() = default;

  // The bytes of an input or an output. `index` must be in range.
  virtual std::span<char> Input(size_t index) = 0;
  virtual std::string_view Output(size_t index) const = 0;

  virtual void SetSeed(uint64_t /*seed*/) {}
  virtual absl::Status Run() = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_BOUND_MODEL_H_
