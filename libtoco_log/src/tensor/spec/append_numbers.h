#ifndef LIBTOCO_LOG_SRC_TENSOR_SPEC_APPEND_NUMBERS_H_
#define LIBTOCO_LOG_SRC_TENSOR_SPEC_APPEND_NUMBERS_H_

#include <cmath>
#include <limits>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/tensor/elements.h"
#include "libtoco_log/tensor/tensor_spec.h"

namespace toco_log {

// Whether `number` is in the range of T, and has no fraction that T lacks.
template <typename T, typename Number>
bool FitsElement(Number number) {
  using Limits = std::numeric_limits<T>;
  if constexpr (Limits::is_integer) {
    // Unlike the largest integer, the next one is exact in any type.
    constexpr Number kEnd = static_cast<Number>((Limits::max() >> 1) + 1) * 2;
    return number >= static_cast<Number>(Limits::lowest()) && number < kEnd &&
           static_cast<Number>(static_cast<T>(number)) == number;
  } else {
    // The shortest text of the largest float is a little above it.
    return std::abs(number) / (1 + (Number{Limits::epsilon()} / 4)) <=
               Limits::max() ||
           !std::isfinite(number);
  }
}

// AppendNumber for each of `numbers`, up to the first that does not fit.
template <typename Number>
absl::Status AppendNumbers(const TensorSpec& spec,
                           std::span<const Number> numbers,
                           std::string& bytes) {
  return WithElementType(spec, [&]<typename T>(T /*zero*/) {
    for (const Number number : numbers) {
      if (!FitsElement<T>(number))
        return InvalidError("{}: {} does not fit the type {}", spec.name(),
                            number, spec.type_name());
      AppendElement(static_cast<T>(number), bytes);
    }
    return absl::OkStatus();
  });
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TENSOR_SPEC_APPEND_NUMBERS_H_
