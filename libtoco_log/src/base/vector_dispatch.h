// Picks among the builds of a function that Highway has made for each
// instruction set. Highway's own dispatch needs its library, which in Debian 12
// spends 6 ms on a timer whenever a program starts. Include this before
// Highway.

#ifndef LIBTOCO_LOG_SRC_BASE_VECTOR_DISPATCH_H_
#define LIBTOCO_LOG_SRC_BASE_VECTOR_DISPATCH_H_

#include <cstdint>

#ifdef __x86_64__
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_EMU128 | HWY_SCALAR))
// Builds a plain function, and all that it calls, for VectorLevel::kAvx2.
#define TOCO_WITH_AVX2 [[gnu::target("avx2"), gnu::flatten]]
#else
#define HWY_COMPILE_ONLY_STATIC
#define TOCO_WITH_AVX2
#endif

#define TOCO_VECTOR_FUNCTION(name)                                      \
  ::toco_log::PickVectorFunction<decltype(&HWY_STATIC_DISPATCH(name))>( \
      &HWY_STATIC_DISPATCH(name), HWY_CHOOSE_AVX2(name),                \
      HWY_CHOOSE_AVX3(name))

namespace toco_log {

enum class VectorLevel : uint8_t { kBaseline, kAvx2, kAvx512 };

// The widest vectors of this processor. A test may lower it.
inline VectorLevel widest_vectors = []() noexcept {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v4")) return VectorLevel::kAvx512;
  if (__builtin_cpu_supports("x86-64-v3")) return VectorLevel::kAvx2;
#endif
  return VectorLevel::kBaseline;
}();

// The last two are null where they were not built.
template <typename Function>
Function PickVectorFunction(Function baseline, Function avx2, Function avx512) {
  if (avx512 != nullptr && widest_vectors >= VectorLevel::kAvx512)
    return avx512;
  if (avx2 != nullptr && widest_vectors >= VectorLevel::kAvx2) return avx2;
  return baseline;
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_VECTOR_DISPATCH_H_
