// The vector code behind PairCounter; pair_counter.h explains the method.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_LEVEL_PAIRS_H_
#define LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_LEVEL_PAIRS_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "libtoco_log/src/summary/histogram/moments.h"

namespace toco_log {

struct LevelPairs {
  // A code is the level, or 255 less the level if the value is negative.
  static constexpr size_t kCodes = 256;
  static constexpr size_t kZeroLevel = 127;
  // Padded, or the busy counters of all rows would share a few cache sets.
  static constexpr size_t kRowSize = kCodes + 16;
  static constexpr size_t kGroupValues = 32;

  // The logarithm is a float from 128 to 256, which has the level in bits 16 to
  // 22. It is off by less than half of kDoubt, and is raised by that half. So
  // the level is right unless the fraction is below kDoubt.
  static constexpr double kLevelZero = 128;
  static constexpr double kDoubt = 0x1p-11;
  static constexpr float kLevelsPerOctave = 7.2725409F;
  // The minimax polynomial for log(x) / log(1.1) from 1 to 2, highest power
  // first. Its error is under 1e-4, and rounding adds about as much.
  static constexpr std::array<float, 5> kPolynomial = {
      0.32634518F, -3.0294764F, 11.8625965F, -25.823286F, 37.029675F};
  static constexpr double kPolynomialConstant = -20.365763;

  // The counters that are yet to be incremented for the last block.
  alignas(64) std::array<uint32_t, kBlockValues / 2> indices = {};
  // A bit for each group of that block in which a value is too near a limit to
  // tell, or is below the window.
  uint32_t doubtful_groups = 0;

  // The window: the bits of the float where level 0 starts, those of one in the
  // middle of kZeroLevel, and what is added to the logarithm.
  uint32_t lowest_bits = 0;
  uint32_t highest_bits = 0;
  float offset = 0;
};

// Whether the processor has the vectors that MomentsAndPairsOf needs.
bool CanFindPairs();

// Gives what MomentsOf does for a whole block. Meanwhile it increments
// `counters` at `pairs.indices`, and replaces those with the indices for this
// block. A value above the window gets the code of zero.
Moments MomentsAndPairsOf(const float* block, LevelPairs& pairs,
                          uint32_t* counters);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_HISTOGRAM_LEVEL_PAIRS_H_
