#include "libtoco_log/src/summary/histogram/histogram_filler.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "libtoco_log/src/base/threads.h"
#include "libtoco_log/src/summary/histogram/buckets.h"
#include "libtoco_log/src/summary/histogram/counters.h"
#include "libtoco_log/src/summary/histogram/level_pairs.h"
#include "libtoco_log/src/summary/histogram/moments.h"
#include "libtoco_log/src/summary/histogram/pair_counter.h"
#include "libtoco_log/src/summary/histogram/slot_table.h"
#include "libtoco_log/tensor/elements.h"

namespace toco_log {
namespace {

// Counting fewer values takes about as long as starting a thread.
constexpr size_t kMinPartValues = size_t{1} << 18;
// The counters have 32 bits.
constexpr size_t kMaxPartValues = size_t{1} << 30;

size_t CountElements(ElementType type, std::string_view elements) {
  return elements.size() * 8 / ElementBits(type);
}

// The index of the first element that `is_wanted`. There must be one.
size_t FindElement(ElementType type, std::string_view elements,
                   const auto& is_wanted) {
  size_t index = 0;
  while (index + 1 < CountElements(type, elements) &&
         !is_wanted(RealAt(type, elements, index)))
    ++index;
  return index;
}

// `bytes` as floats or doubles: in place if they are that already.
template <typename Stored, typename Float>
std::span<const Float> AsFloats(std::string_view bytes,
                                std::array<Float, kBlockValues>& copy) {
  const size_t count = bytes.size() / sizeof(Stored);
  if (std::is_same_v<Stored, Float> &&
      reinterpret_cast<uintptr_t>(bytes.data()) % alignof(Float) == 0) {
    return {reinterpret_cast<const Float*>(bytes.data()), count};
  }
  for (size_t index = 0; index < count; ++index)
    copy[index] = static_cast<Float>(ElementAt<Stored>(bytes, index));
  return {copy.data(), count};
}

}  // namespace

NonFinite HistogramFiller::Add(ElementType type, std::string_view elements,
                               size_t threads) {
  const size_t count = CountElements(type, elements);
  const size_t parts = std::max(std::min(threads, count / kMinPartValues),
                                (count / kMaxPartValues) + 1);
  if (parts == 1) return AddPart(type, elements);
  const size_t part_values =
      ((count / parts / kBlockValues) + 1) * kBlockValues;
  const size_t part_bytes = part_values * ElementBits(type) / 8;

  std::vector<HistogramState> histograms(parts,
                                         HistogramState(histogram_.buckets));
  std::vector<NonFinite> left_out_of_part(parts);
  RunInParallel(parts, threads, [&](size_t part) {
    const size_t start = std::min(part * part_bytes, elements.size());
    HistogramFiller filler(histograms[part]);
    left_out_of_part[part] =
        filler.AddPart(type, elements.substr(start, part_bytes));
  });
  NonFinite left_out;
  for (size_t part = 0; part < parts; ++part) {
    histogram_.Merge(histograms[part]);
    left_out.Append(left_out_of_part[part], part * part_values);
  }
  return left_out;
}

NonFinite HistogramFiller::AddPart(ElementType type,
                                   std::string_view elements) {
  switch (type) {
    case ElementType::kFloat32:
      return AddByBlock<float>(elements);
    case ElementType::kFloat64:
      return AddByBlock<double>(elements);
    case ElementType::kInt32:
    case ElementType::kQint32:
      return AddByBlock<int32_t>(elements);
    case ElementType::kUint32:
      return AddByBlock<uint32_t>(elements);
    case ElementType::kInt64:
      return AddByBlock<int64_t>(elements);
    case ElementType::kUint64:
      return AddByBlock<uint64_t>(elements);
    default:
      return AddByPattern(type, elements);
  }
}

NonFinite HistogramFiller::AddNarrowValue(double value, uint64_t times) {
  const double seen = Flushed(static_cast<float>(value));
  if (seen == 0) {
    histogram_.sum.Add(value, times);
    histogram_.sum_squares.Add(value * value, times);
  }
  return histogram_.Add(seen, times);
}

// With all 65,536 patterns in use, AddNarrowValue would take a tenth of the
// time.
void HistogramFiller::Add16BitCounts(std::span<const uint32_t> counts,
                                     int64_t lowest) {
  const std::span<const double> limits = histogram_.limits();
  size_t bucket = 0;
  int64_t sum = 0;
  uint64_t sum_squares = 0;
  for (int64_t value = lowest; value <= lowest + UINT16_MAX; ++value) {
    const uint32_t count = counts[static_cast<uint16_t>(value)];
    if (count == 0) continue;
    const auto real = static_cast<double>(value);
    while (limits[bucket] <= real) ++bucket;
    histogram_.counts[bucket] += count;
    histogram_.min = std::min(histogram_.min, real);
    histogram_.max = std::max(histogram_.max, real);
    sum += value * count;
    sum_squares += value * value * count;
  }
  histogram_.sum.Add(sum < 0 ? -1 : 1, std::abs(sum));
  histogram_.sum_squares.Add(1, sum_squares);
}

NonFinite HistogramFiller::AddByPattern(ElementType type,
                                        std::string_view elements) {
  NonFinite left_out;
  const size_t count = CountElements(type, elements);
  // For a short input, clearing the counters would cost more than it saves.
  if (count < size_t{1} << (ElementBits(type) - 5)) {
    for (size_t index = 0; index < count; ++index)
      left_out.Append(AddNarrowValue(RealAt(type, elements, index), 1), index);
    return left_out;
  }
  const std::vector<uint32_t> counts =
      ElementBits(type) == 8 ? CountBytes(elements) : CountBytePairs(elements);
  if (type == ElementType::kInt16 || type == ElementType::kUint16) {
    Add16BitCounts(counts, type == ElementType::kInt16 ? INT16_MIN : 0);
    return left_out;
  }
  const auto is_zero = [](double value) {
    return Flushed(static_cast<float>(value)) == 0;
  };
  const double min_before = histogram_.min;
  const double max_before = histogram_.max;
  bool has_negative_zero = false;
  for (size_t pattern = 0; pattern < counts.size(); ++pattern) {
    if (counts[pattern] == 0) continue;
    const double value = RealAt(type, BytesOf<size_t>({&pattern, 1}), 0);
    has_negative_zero |= is_zero(value) && std::signbit(value);
    left_out.Append(AddNarrowValue(value, counts[pattern]), 0);
  }
  // The counts have no order, so the first zero is found by a search.
  for (auto [before, end] : {std::pair(min_before, &histogram_.min),
                             std::pair(max_before, &histogram_.max)}) {
    if (!has_negative_zero || *end != 0 || before == 0) continue;
    *end = std::copysign(
        0, RealAt(type, elements, FindElement(type, elements, is_zero)));
  }
  if (left_out.count() > 0) {
    left_out.first_index = FindElement(
        type, elements, [](double value) { return !std::isfinite(value); });
    left_out.first_is_nan =
        std::isnan(RealAt(type, elements, left_out.first_index));
  }
  return left_out;
}

template <typename Stored>
NonFinite HistogramFiller::AddByBlock(std::string_view elements) {
  using Float =
      std::conditional_t<std::is_same_v<Stored, float>, float, double>;
  constexpr size_t kBlockBytes = kBlockValues * sizeof(Stored);
  std::optional<SlotCounter<Float>> counter;
  // For a few values, searching is quicker than setting up.
  if (elements.size() > kBlockBytes / 4 && histogram_.buckets->table<Float>()) {
    counter.emplace(*histogram_.buckets->table<Float>());
  }
  std::optional<PairCounter> pair_counter;
  if constexpr (std::is_same_v<Float, float>) {
    if (elements.size() >= PairCounter::kMinValues * sizeof(float) && counter &&
        histogram_.buckets == Buckets::Default() && CanFindPairs())
      pair_counter.emplace(*counter, histogram_.counts);
  }
  const auto count = [&](std::span<const Float> block) {
    if constexpr (std::is_same_v<Float, float>) {
      if (pair_counter) return pair_counter->Count(block);
    }
    if (counter) {
      counter->Count(block);
    } else {
      for (const Float value : block) {
        if (std::isfinite(value))
          ++histogram_
                .counts[SearchBucket(histogram_.limits(), Flushed(value))];
      }
    }
    return MomentsOf(block);
  };
  std::array<Float, kBlockValues> copy = {};
  NonFinite left_out;
  for (size_t start = 0; start < elements.size(); start += kBlockBytes) {
    const std::span<const Float> block =
        AsFloats<Stored>(elements.substr(start, kBlockBytes), copy);
    left_out.Append(AddMoments(block, count(block)), start / sizeof(Stored));
  }
  if (pair_counter) pair_counter->Flush();
  if (counter) counter->AddTo(histogram_.counts);
  return left_out;
}

template <typename Float>
NonFinite HistogramFiller::AddMoments(std::span<const Float> block,
                                      const Moments& of_block) {
  const auto with_sign_of_first_zero = [&](double end) -> double {
    const auto is_zero = [](Float value) { return Flushed(value) == 0; };
    if (!is_zero(static_cast<Float>(end))) return end;
    // Widening flushes a float, but a double is copied as it is.
    const Float first = *std::ranges::find_if(block, is_zero);
    return sizeof(Float) == 4 ? Flushed(first) : first;
  };
  const auto add = [&](const Moments& moments) {
    if (moments.min < histogram_.min || moments.max > histogram_.max)
      histogram_.WidenRange(with_sign_of_first_zero(moments.min),
                            with_sign_of_first_zero(moments.max));
    histogram_.sum.Add(moments.sum);
    histogram_.sum_squares.Add(moments.sum_squares);
  };
  if (std::isfinite(of_block.sum)) {
    add(of_block);
    return {};
  }
  // A value is not finite, or a running sum has overflowed.
  NonFinite left_out;
  for (size_t index = 0; index < block.size(); ++index) {
    const double value = block[index];
    if (std::isfinite(value)) {
      add({value, value, value, value * value});
    } else {
      left_out.Append(histogram_.Add(value), index);
    }
  }
  return left_out;
}

}  // namespace toco_log
