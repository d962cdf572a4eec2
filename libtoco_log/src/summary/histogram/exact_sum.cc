#include "libtoco_log/src/summary/histogram/exact_sum.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "absl/numeric/int128.h"

namespace toco_log {
namespace {

constexpr int kFractionBits = 52;
constexpr int kSmallestExponent = -1074;

}  // namespace

void ExactSum::AddAt(size_t index, uint64_t term, Words& words) {
  for (; term != 0 && index < kWords; ++index) {
    words[index] += term;
    term = words[index] < term ? 1 : 0;
  }
}

void ExactSum::Add(double value, uint64_t times) {
  if (std::isinf(value)) {
    if (times > 0) infinity_ += value;
    return;
  }
  const auto bits = std::bit_cast<uint64_t>(std::abs(value));
  const uint64_t exponent = bits >> kFractionBits;
  const uint64_t shift = exponent == 0 ? 0 : exponent - 1;
  const absl::uint128 product =
      absl::uint128(bits - (shift << kFractionBits)) * times;
  Words& words = value < 0 ? negative_ : positive_;
  size_t index = shift / 64;
  for (const uint64_t half :
       {absl::Uint128Low64(product), absl::Uint128High64(product)}) {
    const absl::uint128 shifted = absl::uint128(half)
                                  << static_cast<int>(shift % 64);
    AddAt(index, absl::Uint128Low64(shifted), words);
    AddAt(++index, absl::Uint128High64(shifted), words);
  }
}

void ExactSum::Add(const ExactSum& other) {
  for (size_t index = 0; index < kWords; ++index) {
    AddAt(index, other.positive_[index], positive_);
    AddAt(index, other.negative_[index], negative_);
  }
  infinity_ += other.infinity_;
}

double ExactSum::Rounded() const {
  if (infinity_ != 0) return infinity_;
  size_t differs = kWords - 1;
  while (differs > 0 && positive_[differs] == negative_[differs]) --differs;
  const bool is_negative = positive_[differs] < negative_[differs];
  // The larger less the smaller, in two's complement.
  Words size = is_negative ? negative_ : positive_;
  const Words& smaller = is_negative ? positive_ : negative_;
  for (size_t index = 0; index < kWords; ++index)
    AddAt(index, ~smaller[index], size);
  AddAt(0, 1, size);

  size_t top = kWords - 1;
  while (top > 1 && size[top] == 0) --top;
  const int spare = std::countl_zero(size[top]);
  const absl::uint128 leading = absl::MakeUint128(size[top], size[top - 1])
                                << spare;
  // The lowest bit is a sticky bit for the discarded part, for correct
  // rounding.
  const bool has_rest =
      absl::Uint128Low64(leading) != 0 ||
      std::ranges::any_of(std::span(size).first(top - 1),
                          [](uint64_t word) { return word != 0; });
  const double rounded = std::ldexp(
      static_cast<double>(absl::Uint128High64(leading) | (has_rest ? 1U : 0U)),
      (static_cast<int>(top) * 64) - spare + kSmallestExponent);
  return is_negative ? -rounded : rounded;
}

}  // namespace toco_log
