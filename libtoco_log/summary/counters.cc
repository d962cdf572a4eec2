#include "libtoco_log/summary/counters.h"

#include <array>
#include <bit>
#include <cstring>

#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

constexpr size_t kCacheLineBytes = 64;

// The processor's own prefetching stops at each page.
void PrefetchPast(const void* address) {
  constexpr uintptr_t kDistance = 2048;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the array.
  __builtin_prefetch(reinterpret_cast<const void*>(
      reinterpret_cast<uintptr_t>(address) + kDistance));
}

template <typename Pattern, size_t kRows>
std::vector<uint32_t> CountPatterns(std::string_view elements) {
  constexpr int kBits = 8 * sizeof(Pattern);
  constexpr size_t kPatterns = size_t{1} << kBits;
  constexpr size_t kRowSize = kPatterns + 48;
  std::vector<uint32_t> counts(kRows * kRowSize);
  uint32_t* const counters = counts.data();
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
#pragma GCC unroll 8
    for (size_t index = 0; index < kCacheLineBytes / 8; ++index) {
      const auto word = ElementAt<uint64_t>(elements, index);
#pragma GCC unroll 8
      for (size_t part = 0; part < 8 / sizeof(Pattern); ++part) {
        ++counters[(part % kRows * kRowSize) +
                   static_cast<Pattern>(word >> (part * kBits))];
      }
    }
  }
  for (size_t index = 0; index < elements.size() / sizeof(Pattern); ++index) {
    ++counters[ElementAt<Pattern>(elements, index)];
  }
  for (size_t row = 1; row < kRows; ++row) {
    for (size_t pattern = 0; pattern < kPatterns; ++pattern)
      counters[pattern] += counters[(row * kRowSize) + pattern];
  }
  counts.resize(kPatterns);
  return counts;
}

}  // namespace

template <typename Float>
void SlotCounter<Float>::Count(std::span<const Float> values) {
  using Bits = SlotTable<Float>::Bits;
  constexpr int kShift = SlotTable<Float>::kKeyShift;
  const Bits* const addends = table_.addend_by_key.data();
  uint32_t* const counters = counters_.data();
  const auto slot_of = [addends](Float value) -> size_t {
    const auto bits = std::bit_cast<Bits>(value);
    return (bits + addends[bits >> kShift]) >> kShift;
  };
  for (; values.size() >= kRows; values = values.subspan(kRows)) {
    PrefetchPast(values.data());
    // Loads run faster with no stores between them.
    std::array<size_t, kRows> slots = {};
#pragma GCC unroll 8
    for (size_t row = 0; row < kRows; ++row) slots[row] = slot_of(values[row]);
#pragma GCC unroll 8
    for (size_t row = 0; row < kRows; ++row)
      ++counters[(row * kRowSize) + slots[row]];
  }
  for (const Float value : values) ++counters[slot_of(value)];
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
  return CountPatterns<uint8_t, 8>(elements);
}

std::vector<uint32_t> CountBytePairs(std::string_view elements) {
  // A second row would cost more in cache misses than it saves.
  return CountPatterns<uint16_t, 1>(elements);
}

}  // namespace toco_log
