#include "libtoco_log/src/training/policy/evaluator/plan.h"

#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/crc32c.h"

namespace toco_log::evaluator {

size_t Value::CountIn(size_t first, size_t end) const {
  size_t product = 1;
  for (size_t axis = first; axis < end; ++axis) product *= shape[axis];
  return product;
}

Value Value::Reshaped(const Shape& new_shape) const {
  return {type, new_shape, address};
}

PlanRunner::PlanRunner(const Plan& plan)
    : plan_(plan),
      arena_(plan.arena_bytes),
      frame_{.constants = plan.constants.data(), .arena = arena_.data()} {}

char* PlanRunner::Input(const Plan::Port& port) {
  return reinterpret_cast<char*>(&arena_[port.value.address.offset]);
}

std::string_view PlanRunner::Output(const Plan::Port& port) const {
  return {frame_.Read<char>(port.value.address), port.value.bytes()};
}

void PlanRunner::SetSeed(uint64_t seed) {
  frame_.seed = seed;
  frame_.run_number = 0;
}

absl::Status PlanRunner::Run() {
  if (plan_.samples)
    frame_.input_hash = Crc32c({frame_.Read<char>({}), plan_.input_bytes});
  for (const Plan::Step& step : plan_.steps) {
    step.run(frame_, frame_.arena + step.output_offset);
    if (frame_.failure.ok()) continue;
    return WithContext(
        fmt::format("operator {} ({})", step.operator_index, step.op_name),
        std::exchange(frame_.failure, {}));
  }
  ++frame_.run_number;
  return absl::OkStatus();
}

}  // namespace toco_log::evaluator
