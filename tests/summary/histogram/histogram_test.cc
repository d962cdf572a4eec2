#include "libtoco_log/summary/histogram.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "libtoco_log/src/summary/histogram/exact_sum.h"
#include "libtoco_log/tensor/element_type.h"
#include "libtoco_log/tensor/elements.h"
#include "libtoco_log/tensor/tensor_spec.h"
#include "proto/tensorflow_event.pb.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"
#include "tests/support/tflite_builder.h"
#include "tests/support/vector_levels.h"

namespace toco_log::test {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

// The rules of TensorFlow's histogram, with nothing tuned.
struct PlainHistogram {
  explicit PlainHistogram(std::span<const double> all_limits)
      : limits(all_limits), counts(all_limits.size()) {}

  void Add(double value, bool is_double) {
    if (!std::isfinite(value)) {
      ++left_out;
      return;
    }
    const auto flush = [](double number, double smallest) {
      return std::abs(number) < smallest ? number * 0 : number;
    };
    const double seen = flush(value, is_double ? DBL_MIN : FLT_MIN);
    const auto above = std::ranges::upper_bound(limits, seen);
    ++counts[std::min<size_t>(above - limits.begin(), limits.size() - 1)];
    if (seen < flush(min, DBL_MIN)) min = is_double ? value : seen;
    if (seen > flush(max, DBL_MIN)) max = is_double ? value : seen;
    sum += value;
    magnitudes += std::abs(value);
    squares += value * value;
  }

  std::span<const double> limits;
  std::vector<uint64_t> counts;
  uint64_t left_out = 0;
  double min = kLargest;
  double max = -kLargest;
  ExactNumber sum = 0;
  ExactNumber magnitudes = 0;
  ExactNumber squares = 0;
};

void ExpectLikePlain(ElementType type, std::string_view bytes,
                     Histogram tuned = {}) {
  SCOPED_TRACE(ElementTypeName(type));
  PlainHistogram plain(tuned.limits());
  for (size_t index = 0; index < bytes.size() * 8 / ElementBits(type); ++index)
    plain.Add(RealAt(type, bytes, index), type == ElementType::kFloat64);
  EXPECT_EQ(tuned.Add(type, bytes, 3).count(), plain.left_out);
  EXPECT_THAT(plain.counts, testing::ElementsAreArray(tuned.counts()));
  // As bits, to tell 0 from -0.
  EXPECT_EQ(std::bit_cast<uint64_t>(tuned.min()),
            std::bit_cast<uint64_t>(plain.min));
  EXPECT_EQ(std::bit_cast<uint64_t>(tuned.max()),
            std::bit_cast<uint64_t>(plain.max));
  if (std::abs(plain.sum) <= kLargest) {
    EXPECT_LE(std::abs(tuned.sum() - plain.sum), plain.magnitudes * 1e-12);
  }
  if (plain.squares > kLargest) {
    EXPECT_EQ(tuned.sum_squares(), HUGE_VAL);
  } else {
    EXPECT_LE(std::abs(tuned.sum_squares() - plain.squares),
              plain.squares * 1e-12);
  }
}

template <typename Float>
std::string LimitsAndNeighbours(std::span<const double> limits) {
  using Range = std::numeric_limits<Float>;
  std::string bytes;
  for (const double limit : limits) {
    const auto value = static_cast<Float>(
        std::clamp<double>(limit, Range::lowest(), Range::max()));
    for (const Float near : {std::nextafter(value, -Range::infinity()), value,
                             std::nextafter(value, Range::infinity()), -value})
      AppendElement(near, bytes);
  }
  // Enough for the table to be used.
  while (bytes.size() < 8192) bytes += bytes;
  return bytes;
}

std::string RandomBytes(size_t size) {
  std::mt19937 random = SeededRandom();
  std::string bytes;
  while (bytes.size() < size) AppendElement<uint32_t>(random(), bytes);
  return bytes;
}

template <typename Float>
std::vector<Float> NormalValues(size_t count) {
  std::mt19937 random = SeededRandom();
  std::normal_distribution<Float> normal(1, 100);
  std::vector<Float> values(count);
  for (Float& value : values) value = normal(random);
  return values;
}

TEST(HistogramTest, HasTensorFlowsLimits) {
  const Histogram histogram;
  ASSERT_EQ(histogram.limits().size(), 1551);
  EXPECT_EQ(histogram.limits().front(), -kLargest);
  EXPECT_EQ(histogram.limits()[775], 0);
  EXPECT_EQ(histogram.limits()[776], 1e-12);
  EXPECT_EQ(histogram.min(), kLargest);
  EXPECT_EQ(histogram.max(), -kLargest);
}

TEST(HistogramTest, AgreesWithThePlainVersionOnEveryNarrowValue) {
  using enum ElementType;
  std::string patterns;
  for (uint32_t pattern = 0; pattern <= UINT16_MAX; ++pattern)
    AppendElement<uint16_t>(pattern, patterns);
  for (const ElementType type :
       {kInt8, kUint8, kInt16, kUint16, kFloat16, kBfloat16, kBool,
        kFloat8E4M3Fn, kFloat8E5M2}) {
    ExpectLikePlain(type, patterns);
    ExpectLikePlain(type, patterns.substr(60'000, 6));
    // Lines of equal values, and lines that only start so.
    ExpectLikePlain(type,
                    std::string(5000, 'a') + "bb" + std::string(5000, 'a'));
  }
}

TEST(HistogramTest, AgreesWithThePlainVersionAtEveryLimit) {
  std::vector<double> dense;
  dense.reserve(100);
  for (int step = 0; step < 100; ++step) dense.push_back(1 + (step / 1000.0));
  for (const Histogram& empty :
       {Histogram(),
        ValueOf(Histogram::WithLimits({-1e300, -2, -1e-50, 0.1, 1, 1e39})),
        ValueOf(Histogram::WithLimits(dense)),
        ValueOf(Histogram::WithLimits({}))}) {
    ExpectLikePlain(ElementType::kFloat32,
                    LimitsAndNeighbours<float>(empty.limits()), empty);
    ExpectLikePlain(ElementType::kFloat64,
                    LimitsAndNeighbours<double>(empty.limits()), empty);
  }
}

TEST(HistogramTest, AgreesWithThePlainVersionOnRandomData) {
  using enum ElementType;
  const std::string bytes = RandomBytes(200'008);
  for (const ElementType type :
       {kInt8, kUint8, kInt16, kUint16, kInt32, kUint32, kInt64, kUint64,
        kFloat16, kBfloat16, kFloat32, kFloat64}) {
    // Not aligned.
    ExpectLikePlain(type, std::string_view(bytes).substr(1, 200'000));
  }
  ExpectLikePlain(kFloat32, BytesOf<float>(NormalValues<float>(800'003)));
  ExpectLikePlain(kFloat64, BytesOf<double>(NormalValues<double>(100'003)));
}

TEST(HistogramTest, KeepsTheSignOfTheFirstZero) {
  for (const bool negative_first : {false, true}) {
    std::vector<float> values(5000, negative_first ? 0.0F : -0.0F);
    values[0] = -values[0];
    ExpectLikePlain(ElementType::kFloat32, BytesOf<float>(values));
    ExpectLikePlain(ElementType::kFloat16, BytesOf<float>(values).substr(2));
    values[0] = std::copysign(1e-39F, values[0]);
    ExpectLikePlain(ElementType::kFloat32, BytesOf<float>(values));
    ExpectLikePlain(ElementType::kBfloat16, BytesOf<float>(values).substr(2));
  }
}

TEST(HistogramTest, GivesTheSameBytesOnAnyThreadsProcessorAndChunks) {
  const auto check = [](const auto& values) {
    const auto encode = [&](size_t threads, size_t chunk) {
      Histogram histogram;
      for (size_t start = 0; start < values.size(); start += chunk) {
        EXPECT_EQ(histogram
                      .Add(std::span(values).subspan(
                               start, std::min(chunk, values.size() - start)),
                           threads)
                      .count(),
                  0);
      }
      return histogram.EncodeSummary("t");
    };
    const std::string expected = encode(1, values.size());
    EXPECT_EQ(encode(2, values.size()), expected);
    EXPECT_EQ(encode(7, values.size()), expected);
    EXPECT_EQ(encode(1, 37 * 1024), expected);
    OnEveryTarget([&] { EXPECT_EQ(encode(1, values.size()), expected); });
  };
  check(NormalValues<float>(800'001));
  check(NormalValues<double>(800'001));
}

TEST(HistogramTest, PlacesFloatsNearEveryLimitWhenItCountsPairs) {
  // Few enough values near a limit that the block is counted in pairs. The
  // others rise from block to block, and so the window has to move.
  const Histogram empty;
  std::vector<float> values;
  for (const double limit : empty.limits().subspan(776, 774)) {
    const size_t start = values.size();
    values.resize(start + 1024, static_cast<float>(limit * 1.05));
    size_t place = start;
    for (const double distance : {0.0, 1e-7, 1e-5, 3e-5, 1e-4}) {
      for (const double factor : {1 + distance, distance - 1})
        values[place += 97] = static_cast<float>(limit * factor);
    }
    values[start] = 0;
  }
  ExpectLikePlain(ElementType::kFloat32, BytesOf<float>(values));
  Histogram expected;
  std::ignore = expected.Add<float>(values);
  OnEveryTarget([&] {
    Histogram histogram;
    std::ignore = histogram.Add<float>(values);
    EXPECT_EQ(histogram.EncodeSummary("t"), expected.EncodeSummary("t"));
  });
}

TEST(HistogramTest, CountsWhatDoesNotSuitPairs) {
  std::vector<float> values = NormalValues<float>(200'001);
  size_t place = 0;
  for (const float odd :
       {NAN, 1e-30F, -1e-40F, -0.0F, -HUGE_VALF, 1e9F, -3e38F})
    values[place += 5000] = odd;
  std::fill_n(&values[100'000], 5000, -2.5F);
  std::fill_n(&values[150'000], 5000, 0.0F);
  ExpectLikePlain(ElementType::kFloat32, BytesOf<float>(values));
  ExpectLikePlain(ElementType::kFloat32, RandomBytes(600'000));
}

TEST(HistogramTest, RecountsWhereACounterOfOneByteOverflows) {
  std::string bytes = RandomBytes(6'000'002);
  const auto expect_same_in_parts = [&] {
    Histogram whole;
    Histogram parts;
    std::ignore = whole.Add(ElementType::kUint16, bytes);
    for (size_t start = 0; start < bytes.size(); start += 100'000)
      std::ignore =
          parts.Add(ElementType::kUint16, bytes.substr(start, 100'000));
    EXPECT_EQ(whole.EncodeSummary("t"), parts.EncodeSummary("t"));
  };
  expect_same_in_parts();
  bytes.replace(5'500'000, 512, 512, 'a');
  expect_same_in_parts();
}

TEST(HistogramTest, MergesInAnyOrder) {
  const std::vector<double> values = NormalValues<double>(900);
  std::vector<Histogram> parts(4);
  for (size_t part = 0; part < parts.size(); ++part)
    std::ignore = parts[part].Add(std::span(values).subspan(part * 200, 200));
  std::set<std::string> results;
  std::array<size_t, 4> order = {0, 1, 2, 3};
  do {
    Histogram merged;
    for (const size_t part : order) EXPECT_OK(merged.Merge(parts[part]));
    EXPECT_EQ(merged.count(), 800);
    results.insert(merged.EncodeSummary("t"));
  } while (std::ranges::next_permutation(order).found);
  EXPECT_EQ(results.size(), 1);
  EXPECT_ERROR(parts[0].Merge(ValueOf(Histogram::WithLimits({1}))),
               "different limits");
  const double sum = parts[0].sum();
  EXPECT_OK(parts[0].Merge(parts[0]));
  EXPECT_EQ(parts[0].sum(), 2 * sum);
}

TEST(HistogramTest, FindsTheFirstValueThatIsNotFinite) {
  std::vector<float> values(900'000, 1);
  values[600'001] = -HUGE_VALF;
  values[600'002] = values[899'999] = NAN;
  for (const size_t threads : {1, 3}) {
    Histogram histogram;
    const NonFinite left_out = histogram.Add<float>(values, threads);
    EXPECT_EQ(left_out.first_index, 600'001);
    EXPECT_EQ(left_out.Message("n"), "Infinity in Histogram for: n");
    EXPECT_EQ(left_out.nans, 2);
    EXPECT_EQ(histogram.sum(), 899'997);
    const NonFinite halves = histogram.Add(
        ElementType::kBfloat16,
        BytesOf<float>(values).substr(600'002 * sizeof(float)), threads);
    EXPECT_EQ(halves.first_index, 1);
    EXPECT_EQ(halves.Message("n"), "Nan in summary histogram for: n");
  }
}

TEST(HistogramTest, CountsPast32BitsAndSumsPastOverflow) {
  Histogram histogram;
  std::ignore = histogram.Add(0.5, uint64_t{3} << 40);
  EXPECT_EQ(histogram.count(), uint64_t{3} << 40);
  EXPECT_EQ(histogram.sum(), std::ldexp(3, 39));

  histogram = Histogram();
  std::ignore = histogram.Add<double>(
      std::vector{kLargest, kLargest, 1.0, -kLargest, -kLargest});
  EXPECT_EQ(histogram.sum(), 1);
  EXPECT_EQ(histogram.counts().back(), 2);
}

TEST(HistogramTest, RoundsASumOnlyOnce) {
  const auto sum_of = [](std::initializer_list<double> terms) {
    ExactSum sum;
    for (const double term : terms) sum.Add(term);
    return sum.Rounded();
  };
  EXPECT_EQ(sum_of({}), 0);
  EXPECT_EQ(sum_of({1e300, -5e-324, -1e300}), -5e-324);
  EXPECT_EQ(sum_of({1, 0x1p-53}), 1);
  EXPECT_EQ(sum_of({1, 0x1p-53, 0x1p-900}), 1 + 0x1p-52);
  EXPECT_EQ(sum_of({-kLargest, -kLargest}), -HUGE_VAL);
}

TEST(HistogramTest, InterpolatesPercentiles) {
  Histogram histogram = ValueOf(Histogram::WithLimits({10, 20, 30}));
  EXPECT_EQ(histogram.Percentile(50), 0);
  std::ignore = histogram.Add<int>(std::vector{2, 3, 21, 24});
  EXPECT_EQ(histogram.Percentile(0), 2);
  EXPECT_EQ(histogram.Percentile(25), 6);
  EXPECT_EQ(histogram.Percentile(75), 22);
  EXPECT_EQ(histogram.Percentile(100), 24);
  EXPECT_ERROR(Histogram::WithLimits({1, 1}), "number 2 is 1");
  EXPECT_ERROR(Histogram::WithLimits({NAN}), "must be finite");
}

TEST(HistogramTest, EncodesWithOrWithoutEmptyBuckets) {
  Histogram histogram = ValueOf(Histogram::WithLimits({1, 2, 3, 4}));
  std::ignore = histogram.Add(2.5);
  tf::Summary summary;
  ASSERT_TRUE(summary.ParseFromString(histogram.EncodeSummary("t")));
  EXPECT_THAT(summary.value(0).histo().bucket_limit(),
              testing::ElementsAre(2, 3, kLargest));
  EXPECT_THAT(summary.value(0).histo().bucket(), testing::ElementsAre(0, 1, 0));
  ASSERT_TRUE(summary.ParseFromString(
      histogram.EncodeSummary("t", EmptyBuckets::kKeep)));
  EXPECT_THAT(summary.value(0).histo().bucket(),
              testing::ElementsAre(0, 0, 1, 0, 0));
}

}  // namespace
}  // namespace toco_log::test
