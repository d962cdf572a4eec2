// Sets of a tensor's axes, and how ops move their members.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_AXIS_SET_H_
#define LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_AXIS_SET_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace toco_log {

// A bit for each of the first kMaxAxes axes. Later ones are never members.
using AxisSet = uint32_t;
inline constexpr size_t kMaxAxes = 32;
inline constexpr AxisSet kAllAxes = ~AxisSet{0};

inline AxisSet AxisBit(size_t axis) {
  return axis < kMaxAxes ? AxisSet{1} << axis : 0;
}

inline bool HasAxis(AxisSet set, size_t axis) {
  return (set & AxisBit(axis)) != 0;
}

// The members of `set` at `places`, in that order.
inline AxisSet PickAxes(AxisSet set, const std::vector<double>& places) {
  AxisSet picked = 0;
  for (size_t index = 0; const double place : places) {
    if (place >= 0 && place < kMaxAxes &&
        HasAxis(set, static_cast<size_t>(place)))
      picked |= AxisBit(index);
    ++index;
  }
  return picked;
}

// For an op that only adds or removes axes of size 1. Empty for any other.
inline AxisSet MoveAcrossOnes(AxisSet set, std::span<const int64_t> from,
                              std::span<const int64_t> to) {
  AxisSet moved = 0;
  for (size_t source = 0, target = 0;; ++source, ++target) {
    while (source < from.size() && from[source] == 1) ++source;
    while (target < to.size() && to[target] == 1) ++target;
    if (source == from.size() || target == to.size())
      return source == from.size() && target == to.size() ? moved : 0;
    if (from[source] != to[target]) return 0;
    if (HasAxis(set, source)) moved |= AxisBit(target);
  }
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_AXIS_SET_H_
