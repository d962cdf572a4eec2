#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_PLAN_BUILDER_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_PLAN_BUILDER_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/src/training/policy/evaluator/plan.h"

namespace toco_log::evaluator {

inline constexpr size_t kMaxRank = 8;
// The limit for the constants and the arena together.
inline constexpr uint64_t kMaxPlanBytes = uint64_t{256} << 20;
// In operations on elements, for loading and one run together.
inline constexpr uint64_t kMaxPlanWork = uint64_t{1} << 28;

// Fails for a negative size, or for more elements than a plan can hold. Sizes
// of 0 count as 1, so no product of some of the sizes overflows.
absl::Status CheckShape(const Shape& shape);

// Lays out memory and collects steps, within the limits above.
class PlanBuilder {
 public:
  explicit PlanBuilder(Plan& plan) : plan_(plan) {}

  // Further steps belong to this operator. `op_name` must be static.
  void StartOperator(uint32_t index, std::string_view op_name);
  uint32_t operator_index() const { return operator_index_; }

  // Memory that holds zeros until a step writes it.
  absl::StatusOr<Value> Allocate(ElementType type, Shape shape,
                                 bool is_constant);
  // `elements` must have the size that `type` and `shape` need.
  absl::StatusOr<Value> AddConstant(ElementType type, Shape shape,
                                    std::string_view elements);
  // Valid until the next allocation.
  template <typename T>
  const T* ReadConstant(const Value& value) const {
    return Frame{.constants = plan_.constants.data()}.Read<T>(value.address);
  }

  // Adds a step that writes `output` in `work` operations. The step runs at
  // once if `output` is a constant, and never if `output` is empty.
  absl::Status AddStep(const Value& output, uint64_t work, StepFunction run);

  // Allocates a Value, which is a constant if all of `inputs` are, and adds the
  // step that writes it.
  absl::StatusOr<Value> Compute(ElementType type, Shape shape,
                                std::initializer_list<Value> inputs,
                                StepFunction run,
                                uint64_t work_per_element = 1);

  absl::Status SpendWork(uint64_t work);
  void MarkSampling() { plan_.samples = true; }

 private:
  Plan& plan_;
  uint32_t operator_index_ = 0;
  std::string_view op_name_;
  uint64_t work_ = 0;
};

}  // namespace toco_log::evaluator

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_PLAN_BUILDER_H_
