#include "libtoco_log/src/summary/histogram/counters.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "libtoco_log/src/summary/histogram/counting_steps.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

constexpr size_t kCacheLineBytes = 64;
constexpr size_t kRowPadding = 48;
constexpr size_t kBytePairs = size_t{1} << 16;

// `counters` has `kRows` rows, whose sums end up in the first.
template <typename Pattern, size_t kRows>
void CountPatterns(std::string_view elements, uint32_t* counters) {
  constexpr int kBits = 8 * sizeof(Pattern);
  constexpr size_t kPatterns = size_t{1} << kBits;
  constexpr size_t kRowSize = kPatterns + kRowPadding;
  for (; elements.size() >= kCacheLineBytes;
       elements.remove_prefix(kCacheLineBytes)) {
    PrefetchPast(elements.data());
    const auto first = ElementAt<uint64_t>(elements, 0);
    if (first == std::rotl(first, kBits) &&
        std::memcmp(elements.data(), &elements[8], kCacheLineBytes - 8) == 0) {
      counters[static_cast<Pattern>(first)] +=
          kCacheLineBytes / sizeof(Pattern);
      continue;
    }
    IncrementEach<kCacheLineBytes / sizeof(Pattern), Pattern, kRows, kRowSize>(
        elements.data(), counters);
  }
  for (size_t index = 0; index < elements.size() / sizeof(Pattern); ++index) {
    ++counters[ElementAt<Pattern>(elements, index)];
  }
  for (size_t row = 1; row < kRows; ++row) {
    for (size_t pattern = 0; pattern < kPatterns; ++pattern)
      counters[pattern] += counters[(row * kRowSize) + pattern];
  }
}

// Adds the pairs of `elements`, which are whole cache lines, to `counts`. If a
// pair comes over 255 times, it adds nothing and returns false. `small` is all
// zeros before, and after a success.
bool CountInBytes(std::string_view elements, uint8_t* __restrict small,
                  uint32_t* __restrict counts) {
  for (size_t line = 0; line < elements.size(); line += kCacheLineBytes) {
    PrefetchPast(&elements[line]);
    IncrementEach<kCacheLineBytes / 2, uint16_t>(&elements[line], small);
  }
  // A counter that has wrapped around leaves the total short.
  if (std::accumulate(small, small + kBytePairs, uint32_t{0}) !=
      elements.size() / 2)
    return false;
  for (size_t pair = 0; pair < kBytePairs; ++pair) counts[pair] += small[pair];
  std::fill_n(small, kBytePairs, 0);
  return true;
}

template <typename Float, typename Bits>
size_t SlotOf(const Bits* addends, Float value) {
  constexpr int kShift = SlotTable<Float>::kKeyShift;
  const auto bits = std::bit_cast<Bits>(value);
  return (bits + addends[bits >> kShift]) >> kShift;
}

}  // namespace

template <typename Float>
void SlotCounter<Float>::Count(std::span<const Float> values) {
  const auto* const addends = table_.addend_by_key.data();
  uint32_t* const counters = counters_.data();
  for (; values.size() >= kRows; values = values.subspan(kRows)) {
    PrefetchPast(values.data());
    // Loads run faster with no stores between them.
    std::array<size_t, kRows> slots = {};
#pragma GCC unroll 8
    for (size_t row = 0; row < kRows; ++row)
      slots[row] = SlotOf(addends, values[row]);
#pragma GCC unroll 8
    for (size_t row = 0; row < kRows; ++row)
      ++counters[(row * kRowSize) + slots[row]];
  }
  for (const Float value : values) ++counters[SlotOf(addends, value)];
}

template <typename Float>
void SlotCounter<Float>::Count(Float value, uint32_t times) {
  counters_[SlotOf(table_.addend_by_key.data(), value)] += times;
}

template <typename Float>
void SlotCounter<Float>::AddTo(std::span<uint64_t> buckets) const {
  for (size_t slot = 0; slot < table_.bucket_by_slot.size(); ++slot) {
    const size_t bucket = table_.bucket_by_slot[slot];
    if (bucket == SlotTable<Float>::kNotFinite) continue;
    for (size_t row = 0; row < kRows; ++row)
      buckets[bucket] += counters_[(row * kRowSize) + slot];
  }
}

template class SlotCounter<float>;
template class SlotCounter<double>;

std::vector<uint32_t> CountBytes(std::string_view elements) {
  constexpr size_t kRows = 8;
  std::vector<uint32_t> counts(kRows * (256 + kRowPadding));
  CountPatterns<uint8_t, kRows>(elements, counts.data());
  counts.resize(256);
  return counts;
}

std::vector<uint32_t> CountBytePairs(std::string_view elements) {
  // Pairs that are spread widely keep counters of 32 bits out of the
  // first-level cache, but come too seldom to need them. A sample tells.
  constexpr size_t kSampleBytes = size_t{1} << 17;
  constexpr uint32_t kMaxInSample = 24;
  std::vector<uint32_t> counts(kBytePairs);
  // A second row would cost more in cache misses than it saves.
  const auto count_some = [&](size_t bytes) {
    CountPatterns<uint16_t, 1>(elements.substr(0, bytes), counts.data());
    elements.remove_prefix(std::min(bytes, elements.size()));
  };
  count_some(kSampleBytes);
  if (elements.size() >= 8 * kSampleBytes &&
      std::ranges::max(counts) <= kMaxInSample) {
    // So long that the sample's most frequent pair would just fit a byte.
    const size_t span = kSampleBytes * (240 / std::ranges::max(counts));
    std::vector<uint8_t> small(kBytePairs);
    while (elements.size() >= kSampleBytes) {
      const size_t bytes =
          std::min(span, elements.size() / kCacheLineBytes * kCacheLineBytes);
      if (!CountInBytes(elements.substr(0, bytes), small.data(), counts.data()))
        break;
      elements.remove_prefix(bytes);
    }
  }
  count_some(elements.size());
  return counts;
}

}  // namespace toco_log
