// This folder runs a policy's model.tflite without TensorFlow.
//
// A .tflite model, compiled to a list of steps over memory at fixed offsets.

#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_PLAN_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_PLAN_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/shape.h"

namespace toco_log::evaluator {

// A byte offset in the plan's constants, or in the arena of a Frame.
struct Address {
  uint32_t offset = 0;
  bool is_constant = false;
};

// A dense row-major tensor. Each is written once in a run, so a Value may be a
// view of another's memory. A bool is one byte, and true unless that is 0.
struct Value {
  ElementType type = ElementType::kUnknown;
  Shape shape;
  Address address;

  size_t rank() const { return shape.size(); }
  // The product of the sizes of the axes from `first` up to `end`.
  size_t CountIn(size_t first, size_t end) const;
  size_t count() const { return CountIn(0, rank()); }
  size_t element_bytes() const { return ElementBits(type) / 8; }
  size_t bytes() const { return count() * element_bytes(); }
  bool is_constant() const { return address.is_constant; }
  // `new_shape` must have as many elements.
  Value Reshaped(const Shape& new_shape) const;
};

// What the steps of one run work on.
struct Frame {
  const std::byte* constants = nullptr;
  std::byte* arena = nullptr;
  // For sampling: the user's seed, how many runs came before, and a hash of the
  // inputs.
  std::optional<uint64_t> seed = {};
  uint64_t run_number = 0;
  uint32_t input_hash = 0;
  // A step sets this to end the run.
  absl::Status failure = {};

  template <typename T = std::byte>
  const T* Read(Address address) const {
    return reinterpret_cast<const T*>(
        (address.is_constant ? constants : arena) + address.offset);
  }
};

// Computes the elements at `output`. It allocates nothing unless it fails.
using StepFunction = std::function<void(Frame& frame, void* output)>;

// Immutable once it is made, so threads may share it.
struct Plan {
  struct Step {
    StepFunction run;
    uint32_t output_offset = 0;
    // The operator that the step belongs to, for errors.
    uint32_t operator_index = 0;
    std::string_view op_name;
  };

  // An input or an output of the model.
  struct Port {
    std::string name;
    Value value;
    // False for an input that has no effect on any result.
    bool is_read = true;
  };

  std::vector<Port> inputs;
  std::vector<Port> outputs;
  std::vector<Step> steps;
  std::vector<std::byte> constants;
  size_t arena_bytes = 0;
  // The inputs lie at the start of the arena, and take this much of it.
  size_t input_bytes = 0;
  bool samples = false;
};

// The memory in which one thread runs a plan. The inputs start as zeros.
class PlanRunner {
 public:
  // `plan` must outlive this object.
  explicit PlanRunner(const Plan& plan);
  PlanRunner(const PlanRunner&) = delete;
  PlanRunner& operator=(const PlanRunner&) = delete;
  ~PlanRunner() = default;

  char* Input(const Plan::Port& port);
  std::string_view Output(const Plan::Port& port) const;

  // Restarts the random numbers from `seed`.
  void SetSeed(uint64_t seed);

  // Allocates nothing unless it fails.
  absl::Status Run();

 private:
  const Plan& plan_;
  std::vector<std::byte> arena_;
  Frame frame_;
};

}  // namespace toco_log::evaluator

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_PLAN_H_
