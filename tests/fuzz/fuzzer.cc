// libFuzzer's entry point, for the target that TOCO_FUZZ_TARGET names.

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using toco_log::test::FuzzTarget;
  static const FuzzTarget target = *std::ranges::find(
      toco_log::test::FuzzTargets(), TOCO_FUZZ_TARGET, &FuzzTarget::name);
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
