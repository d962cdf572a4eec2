#include "libtoco_log/src/training/policy/evaluator/kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <variant>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log::evaluator {

absl::Status Refusal(std::string_view what) {
  return absl::UnimplementedError(std::string(what));
}

absl::Status TypeRefusal(ElementType type) {
  return Refusal(fmt::format("on {}", ElementTypeName(type)));
}

absl::Status MismatchError(const OpContext& op) {
  constexpr size_t kMaxShown = 8;
  std::string shown;
  for (const Value& input :
       std::span(op.inputs).first(std::min(op.inputs.size(), kMaxShown))) {
    shown += fmt::format("{}{} [{}]", shown.empty() ? "" : ", ",
                         ElementTypeName(input.type), Join(input.shape, ","));
  }
  return InvalidError("its inputs and options do not fit together: {}{}", shown,
                      op.inputs.size() > kMaxShown ? ", ..." : "");
}

absl::StatusOr<size_t> ResolveAxis(int64_t axis, size_t rank) {
  const int64_t index = axis < 0 ? axis + static_cast<int64_t>(rank) : axis;
  if (index >= 0 && std::cmp_less(index, rank)) return index;
  return InvalidError("there is no axis {} among {}", axis, rank);
}

absl::Status OpContext::RequireOption(std::string_view name,
                                      std::string_view wanted) const {
  // An enum's value that is too new for us is a number.
  if (const auto* number = source.FindOption<int64_t>(name))
    return Refusal(fmt::format("with {}={}", name, *number));
  const auto& value = Option<std::string>(name);
  if (value.empty() || value == wanted) return absl::OkStatus();
  return Refusal(fmt::format("with {}={}", name, value));
}

absl::Status OpContext::RequireType(ElementType type) const {
  for (const Value& input : inputs) {
    if (input.type != type) return TypeRefusal(input.type);
  }
  return absl::OkStatus();
}

absl::StatusOr<Shape> OpContext::Integers(size_t input,
                                          size_t max_count) const {
  const Value& value = inputs[input];
  if (value.type != ElementType::kInt32 && value.type != ElementType::kInt64)
    return TypeRefusal(value.type);
  if (!value.is_constant()) {
    return InvalidError(
        "input {} depends on the model's inputs, and the evaluator needs it at "
        "load, as its shapes are static",
        input);
  }
  if (value.count() > max_count) return MismatchError(*this);
  Shape numbers(value.count());
  for (size_t index = 0; index < numbers.size(); ++index) {
    numbers[index] =
        std::clamp<int64_t>(value.type == ElementType::kInt32
                                ? builder.ReadConstant<int32_t>(value)[index]
                                : builder.ReadConstant<int64_t>(value)[index],
                            INT32_MIN, INT32_MAX);
  }
  return numbers;
}

absl::StatusOr<int64_t> OpContext::Integer(size_t input) const {
  TOCO_ASSIGN_OR_RETURN(const Shape numbers, Integers(input));
  if (numbers.size() != 1) return MismatchError(*this);
  return numbers.front();
}

absl::Status OpContext::Yield(absl::StatusOr<Value> output) {
  TOCO_RETURN_IF_ERROR(output.status());
  if (output->rank() > kMaxRank)
    return LimitError("a tensor has more than {} dimensions", kMaxRank);
  TOCO_RETURN_IF_ERROR(CheckShape(output->shape));
  outputs.push_back(*std::move(output));
  return absl::OkStatus();
}

}  // namespace toco_log::evaluator
