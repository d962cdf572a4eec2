#include "libtoco_log/src/device/micro/greedy_planner.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <functional>
#include <ranges>
#include <utility>
#include <vector>

namespace toco_log {
namespace {

using Range = std::pair<int64_t, int64_t>;  // A start and an end offset.

// Finds the placed buffers that overlap a span of time, in time that grows with
// their number and not with that of all buffers. It is a segment tree over
// time: each buffer is listed in the smallest node that holds its whole
// lifetime.
class PlacedBuffers {
 public:
  explicit PlacedBuffers(std::span<const PlannedBuffer> buffers)
      : buffers_(buffers), next_(buffers.size()) {
    int64_t last = -1;
    for (const PlannedBuffer& buffer : buffers)
      last = std::max({last, buffer.first, buffer.last});
    leaves_ = std::bit_ceil(Slot(last) + 1);
    heads_.assign(2 * leaves_, kEnd);
  }

  void Add(uint32_t index) {
    const size_t first = leaves_ + Slot(buffers_[index].first);
    const size_t last = leaves_ + Slot(buffers_[index].last);
    next_[index] =
        std::exchange(heads_[first >> std::bit_width(first ^ last)], index);
  }

  // Sets `ranges` to those of the buffers that `buffer` meets. Returns its
  // work.
  size_t FindOverlapping(const PlannedBuffer& buffer,
                         std::vector<Range>& ranges) const {
    ranges.clear();
    size_t steps = 0;
    size_t last = leaves_ + Slot(buffer.last);
    for (size_t first = leaves_ + Slot(buffer.first); first > 0;
         first /= 2, last /= 2) {
      for (size_t node = first; node <= last; ++node, ++steps) {
        for (uint32_t index = heads_[node]; index != kEnd;
             index = next_[index], ++steps) {
          const PlannedBuffer& other = buffers_[index];
          if (other.first <= buffer.last && other.last >= buffer.first)
            ranges.emplace_back(other.offset, other.offset + other.bytes);
        }
      }
    }
    return steps;
  }

 private:
  static constexpr uint32_t kEnd = UINT32_MAX;

  // Each leaf stands for a few times. The first time is -1.
  static size_t Slot(int64_t time) { return static_cast<size_t>(time + 1) / 4; }

  std::span<const PlannedBuffer> buffers_;
  size_t leaves_ = 0;
  // Linked lists of buffers: the first of each node, and the next of each
  // buffer.
  std::vector<uint32_t> heads_;
  std::vector<uint32_t> next_;
};

// The lowest offset at which `bytes` meet none of `taken`, which it overwrites.
int64_t FindFirstGap(std::span<Range> taken, int64_t bytes) {
  constexpr int kPassesBeforeSorting = 3;
  int64_t offset = 0;
  // Each pass steps over the ranges in its way, and keeps those that lie ahead.
  // Those that were placed earlier come later and mostly lie lower, so few
  // searches need the sort.
  for (int64_t pass = 0, before = -1; offset != before; ++pass) {
    if (pass == kPassesBeforeSorting)
      std::ranges::sort(taken, std::greater(), &Range::first);
    before = offset;
    auto ahead = taken.end();
    for (const Range& range : std::views::reverse(taken)) {
      if (range.first < offset + bytes) {
        offset = std::max(offset, range.second);
      } else {
        *--ahead = range;
      }
    }
    taken = {ahead, taken.end()};
  }
  return offset;
}

}  // namespace

std::optional<int64_t> PlanGreedily(std::span<PlannedBuffer> buffers) {
  const size_t max_steps = 10'000'000 + (64 * buffers.size());
  // Of two buffers of one size, Micro places the later one first.
  std::vector<std::pair<int64_t, uint32_t>> order;
  order.reserve(buffers.size());
  for (const PlannedBuffer& buffer : buffers)
    order.emplace_back(buffer.offset >= 0 ? INT64_MAX : buffer.bytes,
                       order.size());
  std::ranges::stable_sort(order, {}, &std::pair<int64_t, uint32_t>::first);
  PlacedBuffers placed(buffers);
  std::vector<Range> taken;
  size_t steps = 0;
  int64_t span = 0;
  for (const auto& [key, index] : std::views::reverse(order)) {
    PlannedBuffer& buffer = buffers[index];
    if (buffer.offset < 0) {
      steps += placed.FindOverlapping(buffer, taken);
      if (steps > max_steps) return std::nullopt;
      buffer.offset = FindFirstGap(taken, buffer.bytes);
    }
    placed.Add(index);
    span = std::max(span, buffer.offset + buffer.bytes);
  }
  return span;
}

}  // namespace toco_log
