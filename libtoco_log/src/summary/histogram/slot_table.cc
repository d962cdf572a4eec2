#include "libtoco_log/src/summary/histogram/slot_table.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace toco_log {
namespace {

// The first bit pattern of each slot, in order.
template <typename Float, typename Bits>
std::vector<Bits> SlotStarts(std::span<const double> limits) {
  using Range = std::numeric_limits<Float>;
  const auto bits_of = [](Float value) { return std::bit_cast<Bits>(value); };
  std::vector<Bits> starts = {0, bits_of(Range::infinity()), bits_of(-Float{0}),
                              bits_of(-Range::infinity())};
  for (const double limit : limits.first(limits.size() - 1)) {
    if (std::abs(limit) > Range::max()) continue;
    // Away from zero, the first value on the other side of the limit.
    auto first = static_cast<Float>(limit);
    if (limit > 0 && first < limit)
      first = std::nextafter(first, Range::infinity());
    if (limit <= 0 && first >= limit)
      first = std::nextafter(first, -Range::infinity());
    if (Flushed(first) == 0) first = limit > 0 ? Range::min() : -Range::min();
    starts.push_back(bits_of(first));
  }
  std::ranges::sort(starts);
  starts.erase(std::ranges::unique(starts).begin(), starts.end());
  return starts;
}

}  // namespace

size_t SearchBucket(std::span<const double> limits, double value) {
  return std::upper_bound(limits.begin(), limits.end() - 1, value) -
         limits.begin();
}

template <typename Float>
std::optional<SlotTable<Float>> SlotTable<Float>::For(
    std::span<const double> limits) {
  const std::vector<Bits> starts = SlotStarts<Float, Bits>(limits);
  if (starts.size() > kMaxSlots) return std::nullopt;

  SlotTable table;
  for (const Bits start : starts) {
    const auto value = std::bit_cast<Float>(start);
    table.bucket_by_slot.push_back(
        std::isfinite(value) ? SearchBucket(limits, value) : kNotFinite);
  }
  table.addend_by_key.resize((~Bits{0} >> kKeyShift) + 1);
  Bits next = 1;  // The first slot that has not started.
  for (Bits key = 0; key < table.addend_by_key.size(); ++key) {
    const auto starts_here = [&] {
      return next < starts.size() && starts[next] >> kKeyShift == key;
    };
    Bits start = key << kKeyShift;
    if (starts_here() && starts[next] == start) ++next;
    if (starts_here()) start = starts[next++];
    if (starts_here()) return std::nullopt;
    table.addend_by_key[key] = ((next - 1) << kKeyShift) - start;
  }
  return table;
}

template struct SlotTable<float>;
template struct SlotTable<double>;

}  // namespace toco_log
