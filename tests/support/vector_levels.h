#ifndef TESTS_SUPPORT_VECTOR_LEVELS_H_
#define TESTS_SUPPORT_VECTOR_LEVELS_H_

#include <gtest/gtest.h>

#include <functional>

#include "libtoco_log/src/base/vector_dispatch.h"

namespace toco_log::test {

// Calls `check` once with each instruction set that the processor has.
inline void OnEveryTarget(const std::function<void()>& check) {
  const VectorLevel widest = widest_vectors;
  for (int level = 0; level <= static_cast<int>(widest); ++level) {
    SCOPED_TRACE(level);
    widest_vectors = static_cast<VectorLevel>(level);
    check();
  }
}

}  // namespace toco_log::test

#endif  // TESTS_SUPPORT_VECTOR_LEVELS_H_
