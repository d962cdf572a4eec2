#include "libtoco_log/src/summary/histogram/pair_counter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "libtoco_log/src/summary/histogram/buckets.h"
#include "libtoco_log/src/summary/histogram/slot_table.h"

namespace toco_log {
namespace {

constexpr uint32_t kAllGroups = UINT32_MAX;
static_assert(kBlockValues / LevelPairs::kGroupValues == 32);

// Times a level's lower limit, this lies well within the level.
constexpr double kMidLevel = 1.05;

double LargestMagnitude(const Moments& moments) {
  return std::max(-moments.min, moments.max);
}

}  // namespace

PairCounter::PairCounter(SlotCounter<float>& exact, std::span<uint64_t> buckets)
    : exact_(exact),
      buckets_(buckets),
      counters_(LevelPairs::kCodes * LevelPairs::kRowSize) {
  DiscardGroups(kAllGroups);
}

Moments PairCounter::Count(std::span<const float> block) {
  if (window_.empty() || block.size() < kBlockValues) {
    exact_.Count(block);
    const Moments moments = MomentsOf(block);
    if (blocks_to_wait_ > 0) {
      --blocks_to_wait_;
    } else if (window_.empty() && std::isfinite(moments.sum)) {
      PlaceWindow(LargestMagnitude(moments));
    }
    return moments;
  }

  const Moments moments =
      MomentsAndPairsOf(block.data(), pairs_, counters_.data());
  const bool is_finite = std::isfinite(moments.sum);
  // Increments of one counter would have to wait for each other.
  if (is_finite && moments.min == moments.max) {
    DiscardGroups(kAllGroups);
    exact_.Count(block.front(), kBlockValues);
    return moments;
  }
  constexpr int kMaxDoubtfulGroups = 12;
  const bool fits = LargestMagnitude(moments) < window_.back() &&
                    std::popcount(pairs_.doubtful_groups) <= kMaxDoubtfulGroups;
  uint32_t groups = is_finite && fits ? pairs_.doubtful_groups : kAllGroups;
  DiscardGroups(groups);
  for (; groups != 0; groups &= groups - 1) {
    exact_.Count(
        block.subspan(std::countr_zero(groups) * LevelPairs::kGroupValues,
                      LevelPairs::kGroupValues));
  }
  if (is_finite && !fits) {
    constexpr size_t kMaxWait = 1024;
    Flush();
    blocks_to_wait_ = next_wait_;
    next_wait_ = std::min(4 * next_wait_, kMaxWait);
  }
  return moments;
}

void PairCounter::PlaceWindow(double largest) {
  // Later blocks may have values that are three times as large.
  constexpr size_t kSpareLevels = 12;
  constexpr size_t kLimits = LevelPairs::kZeroLevel + 1;
  const std::span<const double> all = Buckets::Default()->limits();
  // These are the limits from 1e-12 on, without DBL_MAX.
  const std::span<const double> limits =
      all.subspan((all.size() / 2) + 1, (all.size() / 2) - 1);
  const size_t end = std::clamp(SearchBucket(limits, largest) + kSpareLevels,
                                kLimits, limits.size());
  window_ = limits.subspan(end - kLimits, kLimits);

  const auto bits_of = [](double value) {
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  };
  pairs_.lowest_bits = bits_of(window_.front());
  pairs_.highest_bits = bits_of(window_.back() * kMidLevel);
  // The offset makes the logarithm exact at a power of two in the window, which
  // cancels most of the rounding error of kLevelsPerOctave.
  constexpr int kExponentBias = 127;
  const int exponent = std::ilogb(window_[kLimits / 2]);
  const double level =
      std::log(std::ldexp(1, exponent) / window_.front()) / std::log(1.1);
  pairs_.offset = static_cast<float>(
      LevelPairs::kLevelZero + (LevelPairs::kDoubt / 2) + level +
      LevelPairs::kPolynomialConstant -
      ((exponent + kExponentBias) * double{LevelPairs::kLevelsPerOctave}));
}

// Points the groups' indices at the padding of a row, which is never summed.
void PairCounter::DiscardGroups(uint32_t groups) {
  constexpr size_t kPairs = LevelPairs::kGroupValues / 2;
  static_assert(LevelPairs::kCodes + kPairs <= LevelPairs::kRowSize);
  for (; groups != 0; groups &= groups - 1) {
    const auto group = std::span(pairs_.indices)
                           .subspan(std::countr_zero(groups) * kPairs, kPairs);
    std::iota(group.begin(), group.end(), LevelPairs::kCodes);
  }
}

void PairCounter::Flush() {
  if (window_.empty()) return;
  for (const uint32_t index : pairs_.indices) ++counters_[index];
  DiscardGroups(kAllGroups);
  std::array<uint32_t, LevelPairs::kCodes> by_code = {};
  for (size_t row = 0; row < by_code.size(); ++row) {
    const uint32_t* const counters = &counters_[row * LevelPairs::kRowSize];
    uint32_t in_row = 0;
    for (size_t column = 0; column < by_code.size(); ++column) {
      in_row += counters[column];
      by_code[column] += counters[column];
    }
    by_code[row] += in_row;
  }
  std::ranges::fill(counters_, 0);

  const std::span<const double> limits = Buckets::Default()->limits();
  for (size_t level = 0; level < window_.size(); ++level) {
    const double value =
        level == LevelPairs::kZeroLevel ? 0 : window_[level] * kMidLevel;
    buckets_[SearchBucket(limits, value)] += by_code[level];
    buckets_[SearchBucket(limits, -value)] +=
        by_code[by_code.size() - 1 - level];
  }
  window_ = {};
}

}  // namespace toco_log
