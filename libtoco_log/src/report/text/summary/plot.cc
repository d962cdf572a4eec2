#include "libtoco_log/src/report/text/summary/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/report/text/summary/series_view.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/summary/runs/run.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "libtoco_log/summary/event_reader.h"

namespace toco_log {
namespace {

constexpr size_t kPlotWidth = 60;

std::string FormatShort(double number) { return fmt::format("{:.4g}", number); }

// Where `value` lies from `low` (0) to `high` (1). Halving avoids overflow.
double Fraction(double value, double low, double high) {
  const double fraction = ((value / 2) - (low / 2)) / ((high / 2) - (low / 2));
  return fraction > 0 ? std::min(fraction, 1.0) : 0;
}

size_t CellOf(double fraction, size_t cells) {
  return std::min(static_cast<size_t>(fraction * static_cast<double>(cells)),
                  cells - 1);
}

// Distributes each bucket over `count` equal ranges, as TensorBoard does.
std::vector<double> Resample(const Distribution& values, double low,
                             double high, size_t count) {
  std::vector<double> bins(count);
  for (const Distribution::Bucket& bucket : values.buckets) {
    const double left = Fraction(bucket.left, low, high);
    const double right = Fraction(bucket.right, low, high);
    if (right <= left) {
      bins[CellOf(left, count)] += bucket.count;
      continue;
    }
    for (size_t bin = CellOf(left, count); bin <= CellOf(right, count); ++bin) {
      const auto edge = [&](size_t index) {
        return std::clamp(
            static_cast<double>(index) / static_cast<double>(count), left,
            right);
      };
      bins[bin] += bucket.count * (edge(bin + 1) - edge(bin)) / (right - left);
    }
  }
  return bins;
}

// Scales `count` to at most `steps`. Anything above zero gets at least 1.
size_t Height(double count, double most, size_t steps) {
  return static_cast<size_t>(
      std::ceil(Fraction(count, 0, most) * static_cast<double>(steps)));
}

std::string Bar(double count, double most) {
  constexpr std::array kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  constexpr size_t kBarWidth = 44;
  const size_t eighths = Height(count, most, kBarWidth * 8);
  std::string bar;
  for (size_t cell = 0; cell < eighths / 8; ++cell) bar += "█";
  return bar + kEighths[eighths % 8];
}

std::string Axis(const std::string& first, const std::string& last) {
  return fmt::format("{}{:>{}}", first, last, kPlotWidth - first.size());
}

// The runs of one plot have a mark each. More runs make a further plot.
constexpr std::u32string_view kRunMarks =
    U"●○■□▲△◆◇abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr char32_t kOverlapMark = U'*';

// Draws a single run in Braille dots, and each of several runs with its mark.
class CurveCanvas {
 public:
  explicit CurveCanvas(std::span<const RunSeries> runs) {
    ForEachFinite(runs, [&](size_t /*run*/, int64_t step, double value) {
      first_ = std::min(first_, step);
      last_ = std::max(last_, step);
      low_ = std::min(low_, value);
      high_ = std::max(high_, value);
    });
    ForEachFinite(runs, [&](size_t run, int64_t step, double value) {
      // A Braille character is two dots wide and four high.
      constexpr std::array<std::array<char32_t, 2>, 4> kDots = {
          {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}};
      const size_t x = CellOf(
          Fraction(static_cast<double>(step), static_cast<double>(first_),
                   static_cast<double>(last_)),
          kPlotWidth * 2);
      const size_t y = CellOf(Fraction(value, high_, low_), kRows * 4);
      char32_t& cell = cells_[y / 4][x / 2];
      if (runs.size() == 1) {
        cell |= U'\u2800' | kDots[y % 4][x % 2];
      } else {
        const char32_t mark = kRunMarks[run];
        cell = cell == 0 || cell == mark ? mark : kOverlapMark;
      }
    });
  }

  // Empty if no value is finite.
  std::string Render() const {
    if (low_ > high_) return "";
    Table table("", {{.is_number = true}, {}});
    for (size_t row = 0; row < kRows; ++row) {
      std::string line = "│";
      for (const char32_t cell : cells_[row])
        AppendUtf8(cell == 0 ? U' ' : cell, line);
      const double label =
          std::lerp(high_, low_, static_cast<double>(row) / (kRows - 1));
      table.AddRow({row % (kRows / 2) == 0 ? FormatShort(label) : "", line});
    }
    table.AddRow(
        {"step", " " + Axis(std::to_string(first_), std::to_string(last_))});
    return RenderText(table, /*color=*/false);
  }

 private:
  static constexpr size_t kRows = 15;

  static void ForEachFinite(std::span<const RunSeries> runs,
                            const auto& visit) {
    for (size_t run = 0; run < runs.size(); ++run) {
      for (const SeriesPoint& point : runs[run].points) {
        const double value = ScalarOf(point).value;
        if (std::isfinite(value)) visit(run, point.step, value);
      }
    }
  }

  int64_t first_ = std::numeric_limits<int64_t>::max();
  int64_t last_ = std::numeric_limits<int64_t>::min();
  double low_ = std::numeric_limits<double>::max();
  double high_ = std::numeric_limits<double>::lowest();
  std::array<std::array<char32_t, kPlotWidth>, kRows> cells_ = {};
};

// "not finite: 3", or "" if all are finite.
std::string NotFiniteNote(const RunSeries& run) {
  const auto count =
      std::ranges::count_if(run.points, [](const SeriesPoint& point) {
        return !std::isfinite(ScalarOf(point).value);
      });
  return count == 0 ? "" : fmt::format("not finite: {}", count);
}

std::string PlotHeading(const Series& series, const RunSeries& run) {
  return fmt::format("{}: {}\n", SeriesTitle(series, run),
                     Plural(run.points.size(), KindOfType(series.type)));
}

std::string PlotScalars(const Series& series, std::span<const RunSeries> runs) {
  const std::string plot = CurveCanvas(runs).Render();
  if (runs.size() == 1) {
    const std::string note = NotFiniteNote(runs.front());
    return PlotHeading(series, runs.front()) + plot +
           (note.empty() ? "" : note + "\n");
  }
  Table legend("", {{}, {}, {.is_number = true}, {}, {}});
  for (size_t index = 0; index < runs.size(); ++index) {
    const RunSeries& run = runs[index];
    std::string mark;
    AppendUtf8(kRunMarks[index], mark);
    legend.AddRow({mark, run.run, Plural(run.points.size(), "scalar"),
                   "last " + ScalarOf(run.points.back()).ToString(),
                   NotFiniteNote(run)});
  }
  if (Contains(plot, static_cast<char>(kOverlapMark)))
    legend.AddLine("*  several runs");
  return fmt::format("{}: {}\n", EscapeForTerminal(series.tag),
                     Plural(runs.size(), "run")) +
         plot + RenderText(legend, /*color=*/false);
}

std::string PlotDistributions(std::span<const SeriesPoint> points) {
  constexpr size_t kMaxRows = 24;
  constexpr std::array kLevels = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  double low = std::numeric_limits<double>::max();
  double high = std::numeric_limits<double>::lowest();
  for (const SeriesPoint& point : points) {
    const auto& values = std::get<Distribution>(point.value);
    if (values.buckets.empty()) continue;
    low = std::min(low, values.min());
    high = std::max(high, values.max());
  }
  if (low > high) return "every histogram is empty\n";
  Table table("", {{"step", true},
                   {Axis(FormatShort(low), FormatShort(high))},
                   {"values", true}});
  const size_t rows = std::min(points.size(), kMaxRows);
  for (size_t row = 0; row < rows; ++row) {
    const SeriesPoint& point =
        points[row * (points.size() - 1) / std::max<size_t>(rows - 1, 1)];
    const auto& values = std::get<Distribution>(point.value);
    const std::vector<double> bins = Resample(values, low, high, kPlotWidth);
    const double most = std::ranges::max(bins);
    std::string line;
    for (const double count : bins)
      line += kLevels[Height(count, most, kLevels.size() - 1)];
    table.AddRow({std::to_string(point.step), line,
                  fmt::format("{:.0f}", values.count())});
  }
  return RenderText(table, /*color=*/false) +
         (rows < points.size() ? fmt::format("{} of them are shown\n", rows)
                               : "");
}

}  // namespace

std::string PlotHistogram(const std::string& tag, const Histogram& histogram) {
  constexpr size_t kBars = 20;
  std::string text = fmt::format("{}: {}", EscapeForTerminal(tag),
                                 Plural(histogram.count(), "value"));
  if (histogram.count() == 0) return text + "\n";
  const double low = histogram.min();
  const double high = histogram.max();
  text += fmt::format(
      ", min {}, median about {}, mean {}, max {}\n", FormatShort(low),
      FormatShort(histogram.Percentile(50)),
      FormatShort(histogram.sum() / static_cast<double>(histogram.count())),
      FormatShort(high));
  const std::vector<double> bins =
      Resample(ToDistribution(histogram), low, high, low == high ? 1 : kBars);
  const auto edge = [&](size_t index) {
    return FormatShort(std::lerp(
        low, high,
        static_cast<double>(index) / static_cast<double>(bins.size())));
  };
  Table table("", {{"from", true}, {"to", true}, {"about", true}, {}});
  for (size_t bin = 0; bin < bins.size(); ++bin) {
    table.AddRow({edge(bin), edge(bin + 1), fmt::format("{:.0f}", bins[bin]),
                  Bar(bins[bin], std::ranges::max(bins))});
  }
  return text + RenderText(table, /*color=*/false);
}

std::string PlotSeries(const Series& series) {
  const bool is_scalar = series.type == ValueType::kScalar;
  std::string text;
  const std::vector<RunSeries> all_runs = SplitByRun(series);
  for (std::span runs = all_runs; !runs.empty();) {
    const size_t count =
        is_scalar ? std::min(runs.size(), kRunMarks.size()) : 1;
    if (!text.empty()) text += '\n';
    text += is_scalar ? PlotScalars(series, runs.first(count))
                      : PlotHeading(series, runs.front()) +
                            PlotDistributions(runs.front().points);
    runs = runs.subspan(count);
  }
  return text;
}

}  // namespace toco_log
