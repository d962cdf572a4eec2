// Parts of the inner loops of a histogram.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_COUNTING_STEPS_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_COUNTING_STEPS_H_

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace toco_log {

// The processor's own prefetching stops at each page.
inline void PrefetchPast(const void* address) {
  constexpr uintptr_t kDistance = 2048;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the array.
  __builtin_prefetch(reinterpret_cast<const void*>(
      reinterpret_cast<uintptr_t>(address) + kDistance));
}

// Increments `counters` at the `kCount` indices, which need not be aligned.
// Loads are the bottleneck, so each takes as many indices as fit a word.
// Neighbours in a word take turns among `kRows` rows of `kRowSize` counters.
template <size_t kCount, typename Index, size_t kRows = 1, size_t kRowSize = 0,
          typename Counter>
[[gnu::always_inline]] inline void IncrementEach(const void* indices,
                                                 Counter* counters) {
  constexpr size_t kPerWord = sizeof(uint64_t) / sizeof(Index);
  static_assert(kCount % kPerWord == 0);
#pragma GCC unroll 8
  for (size_t start = 0; start < kCount * sizeof(Index); start += 8) {
    uint64_t word = 0;
    std::memcpy(&word, static_cast<const char*>(indices) + start, sizeof(word));
#pragma GCC unroll 8
    for (size_t part = 0; part < kPerWord; ++part) {
      ++counters[(part % kRows * kRowSize) +
                 static_cast<Index>(word >> (part * 8 * sizeof(Index)))];
    }
  }
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_COUNTING_STEPS_H_
