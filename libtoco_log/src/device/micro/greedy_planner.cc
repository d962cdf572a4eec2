#include "libtoco_log/src/device/micro/greedy_planner.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace toco_log {
namespace {

// Finds the placed buffers that overlap a span of time, in time that grows with
// their number and not with that of all buffers.
class PlacedBuffers {
 public:
  explicit PlacedBuffers(std::span<const PlannedBuffer> buffers)
      : buffers_(buffers),
        by_first_(buffers.size()),
        leaf_of_(buffers.size()),
        leaves_(std::bit_ceil(buffers.size())),
        latest_(2 * leaves_, INT64_MIN),
        earliest_(2 * leaves_, INT64_MAX) {
    std::iota(by_first_.begin(), by_first_.end(), 0);
    std::ranges::sort(by_first_, {},
                      [&](size_t index) { return buffers[index].first; });
    for (size_t leaf = 0; leaf < by_first_.size(); ++leaf)
      leaf_of_[by_first_[leaf]] = leaves_ + leaf;
  }

  void Add(size_t index) {
    for (size_t node = leaf_of_[index]; node > 0; node /= 2) {
      latest_[node] = std::max(latest_[node], buffers_[index].last);
      earliest_[node] = std::min(earliest_[node], buffers_[index].first);
    }
  }

  // Sets `ranges` to the start and end offsets of those that `buffer` meets.
  void FindOverlapping(const PlannedBuffer& buffer,
                       std::vector<std::pair<int64_t, int64_t>>& ranges) {
    ranges.clear();
    for (pending_ = {1}; !pending_.empty();) {
      const size_t node = pending_.back();
      pending_.pop_back();
      if (latest_[node] < buffer.first || earliest_[node] > buffer.last)
        continue;
      if (node < leaves_) {
        pending_.push_back(2 * node);
        pending_.push_back((2 * node) + 1);
      } else {
        const PlannedBuffer& other = buffers_[by_first_[node - leaves_]];
        ranges.emplace_back(other.offset, other.offset + other.bytes);
      }
    }
  }

 private:
  std::span<const PlannedBuffer> buffers_;
  std::vector<size_t> by_first_;
  std::vector<size_t> leaf_of_;
  // A binary tree over `by_first_`. Each node has the extremes of the times of
  // the placed buffers below it.
  size_t leaves_;
  std::vector<int64_t> latest_;
  std::vector<int64_t> earliest_;
  std::vector<size_t> pending_;
};

}  // namespace

std::optional<int64_t> PlanGreedily(std::span<PlannedBuffer> buffers) {
  constexpr size_t kMaxOverlaps = 10'000'000;
  std::vector<size_t> order(buffers.size());
  std::iota(order.begin(), order.end(), 0);
  // Of two buffers of one size, Micro places the later one first.
  std::ranges::sort(order, std::greater(), [&](size_t index) {
    return std::pair(
        buffers[index].offset >= 0 ? INT64_MAX : buffers[index].bytes, index);
  });
  PlacedBuffers placed(buffers);
  std::vector<std::pair<int64_t, int64_t>> taken;
  size_t overlaps = 0;
  int64_t span = 0;
  for (const size_t index : order) {
    PlannedBuffer& buffer = buffers[index];
    if (buffer.offset < 0) {
      placed.FindOverlapping(buffer, taken);
      overlaps += taken.size();
      if (overlaps > kMaxOverlaps) return std::nullopt;
      std::ranges::sort(taken);
      buffer.offset = 0;
      for (const auto& [start, end] : taken) {
        if (start - buffer.offset >= buffer.bytes) break;
        buffer.offset = std::max(buffer.offset, end);
      }
    }
    placed.Add(index);
    span = std::max(span, buffer.offset + buffer.bytes);
  }
  return span;
}

}  // namespace toco_log
