// A kernel checks one operator, infers the shapes of its outputs, and adds the
// steps that compute them. All of that happens once, at load.

#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_KERNEL_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_KERNEL_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/model/model.h"
#include "libtoco_log/src/training/policy/evaluator/plan_builder.h"

namespace toco_log::evaluator {

// The operator that a kernel works on.
struct OpContext {
  PlanBuilder& builder;
  const Subgraph& subgraph;
  // The operator has at least one output, and leaves none out.
  const Operator& source;
  // The operator has as many inputs as the kernel's row allows.
  std::vector<Value> inputs = {};
  std::vector<Value> outputs = {};

  // The type that the file gives to an output.
  ElementType OutputType(size_t index = 0) const {
    return subgraph.tensors[source.outputs[index]].type;
  }

  // An absent option is zero or empty, as it is for the interpreter.
  template <typename T = int64_t>
  const T& Option(std::string_view name) const {
    static const T absent = {};
    const T* value = source.FindOption<T>(name);
    return value != nullptr ? *value : absent;
  }
  // Refuses the operator unless the enum option `name` is absent or `wanted`.
  absl::Status RequireOption(std::string_view name,
                             std::string_view wanted) const;

  // Refuses the operator unless each input has the type `type`.
  absl::Status RequireType(ElementType type) const;

  // The elements of an input that has to be known at load, such as a shape.
  // They are clamped to 32 bits, so that sums and products cannot overflow.
  absl::StatusOr<Shape> Integers(size_t input,
                                 size_t max_count = 2 * kMaxRank) const;
  absl::StatusOr<int64_t> Integer(size_t input) const;

  // Appends the next output.
  absl::Status Yield(absl::StatusOr<Value> output);
};

// What the evaluator lacks, as it reads after an op's name: "on string". Such
// errors are collected for the whole model.
absl::Status Refusal(std::string_view what);
absl::Status TypeRefusal(ElementType type);

// An error that gives the types and shapes of the operator's inputs.
absl::Status MismatchError(const OpContext& op);

// `axis` as an index below `rank`. A negative one counts from the end.
absl::StatusOr<size_t> ResolveAxis(int64_t axis, size_t rank);

inline constexpr size_t kAnyInputCount = SIZE_MAX;

struct Kernel {
  std::string_view op_name;
  size_t min_inputs;
  size_t max_inputs;
  absl::Status (*plan)(OpContext& op);
};

// Each family of kernels is listed in the source file of the same name.
std::span<const Kernel> BinaryKernels();
std::span<const Kernel> GatherKernels();
std::span<const Kernel> LayerKernels();
std::span<const Kernel> PartKernels();
std::span<const Kernel> RandomKernels();
std::span<const Kernel> ReductionKernels();
std::span<const Kernel> ShapeKernels();
std::span<const Kernel> SliceKernels();
std::span<const Kernel> UnaryKernels();

}  // namespace toco_log::evaluator

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_EVALUATOR_KERNEL_H_
