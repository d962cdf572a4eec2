#include "libtoco_log/src/training/policy/evaluator/plan_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log::evaluator {
namespace {

absl::Status TooLargeError() {
  return LimitError("the model's tensors need more than {} MiB",
                    kMaxPlanBytes >> 20);
}

}  // namespace

absl::Status CheckShape(const Shape& shape) {
  uint64_t count = 1;
  for (const int64_t size : shape) {
    if (size < 0) {
      return InvalidError("the shape [{}] has a negative size",
                          Join(shape, ","));
    }
    if (std::cmp_greater(size, kMaxPlanBytes / count)) return TooLargeError();
    count *= std::max<int64_t>(size, 1);
  }
  return absl::OkStatus();
}

void PlanBuilder::StartOperator(uint32_t index, std::string_view op_name) {
  operator_index_ = index;
  op_name_ = op_name;
}

absl::StatusOr<Value> PlanBuilder::Allocate(ElementType type, Shape shape,
                                            bool is_constant) {
  constexpr size_t kAlignment = sizeof(int64_t);
  TOCO_RETURN_IF_ERROR(CheckShape(shape));
  const size_t offset =
      is_constant ? plan_.constants.size() : plan_.arena_bytes;
  Value value = {
      type, std::move(shape), {static_cast<uint32_t>(offset), is_constant}};
  // An empty Value takes memory too, so that no address is null.
  const size_t bytes = (std::max<size_t>(value.bytes(), 1) + kAlignment - 1) /
                       kAlignment * kAlignment;
  if (plan_.constants.size() + plan_.arena_bytes + bytes > kMaxPlanBytes)
    return TooLargeError();
  if (is_constant) {
    plan_.constants.resize(offset + bytes);
  } else {
    plan_.arena_bytes += bytes;
  }
  return value;
}

absl::StatusOr<Value> PlanBuilder::AddConstant(ElementType type, Shape shape,
                                               std::string_view elements) {
  TOCO_ASSIGN_OR_RETURN(Value value,
                        Allocate(type, std::move(shape), /*is_constant=*/true));
  elements.copy(reinterpret_cast<char*>(&plan_.constants[value.address.offset]),
                value.bytes());
  return value;
}

absl::Status PlanBuilder::SpendWork(uint64_t work) {
  if (work > kMaxPlanWork - work_) {
    return LimitError("a step of the model takes more than {} operations",
                      kMaxPlanWork);
  }
  work_ += work;
  return absl::OkStatus();
}

absl::Status PlanBuilder::AddStep(const Value& output, uint64_t work,
                                  StepFunction run) {
  if (output.count() == 0) return absl::OkStatus();
  TOCO_RETURN_IF_ERROR(SpendWork(work));
  if (output.is_constant()) {
    Frame frame = {.constants = plan_.constants.data()};
    run(frame, &plan_.constants[output.address.offset]);
    return frame.failure;
  }
  plan_.steps.push_back(
      {std::move(run), output.address.offset, operator_index_, op_name_});
  return absl::OkStatus();
}

absl::StatusOr<Value> PlanBuilder::Compute(ElementType type, Shape shape,
                                           std::initializer_list<Value> inputs,
                                           StepFunction run,
                                           uint64_t work_per_element) {
  TOCO_ASSIGN_OR_RETURN(
      Value output, Allocate(type, std::move(shape),
                             std::ranges::all_of(inputs, &Value::is_constant)));
  TOCO_RETURN_IF_ERROR(
      AddStep(output, output.count() * std::max<uint64_t>(work_per_element, 1),
              std::move(run)));
  return output;
}

}  // namespace toco_log::evaluator
