// Horizontal positions are percentages and vertical ones are pixels, so the
// drawing fills any width while its text keeps its size.

#include "libtoco_log/src/report/html/trend.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/unix_time.h"
#include "libtoco_log/src/conversion/log/labels.h"
#include "libtoco_log/src/io/text/markup.h"
#include "libtoco_log/src/report/text/statistics_view.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

constexpr std::string_view kTrendStyle =
#include "libtoco_log/src/report/html/trend.css.inc"
    ;

// One group, or several neighbours if there are many.
struct TrendColumn {
  // The values of its first and last groups. Empty for days without logs.
  std::string_view first;
  std::string_view last;
  ConversionCounts counts;
};

std::vector<TrendColumn> MakeTrendColumns(
    const ConversionStatistics& statistics) {
  constexpr size_t kMaxColumns = 120;
  constexpr int64_t kMicrosPerDay = 86'400 * kMicrosPerSecond;
  std::span<const ConversionGroup> groups = statistics.groups;
  if (!groups.empty() && groups.back().value.empty())
    groups = groups.first(groups.size() - 1);
  if (groups.empty()) return {};
  // Days keep their distances.
  const auto place_of = [&](const ConversionGroup& group) -> size_t {
    if (statistics.by != kByDay) return &group - groups.data();
    return (group.counts.first_time / kMicrosPerDay) -
           (groups.front().counts.first_time / kMicrosPerDay);
  };
  const size_t places_per_column = (place_of(groups.back()) / kMaxColumns) + 1;
  std::vector<TrendColumn> columns(
      (place_of(groups.back()) / places_per_column) + 1);
  for (const ConversionGroup& group : groups) {
    TrendColumn& column = columns[place_of(group) / places_per_column];
    if (column.first.empty()) column.first = group.value;
    column.last = group.value;
    column.counts.Add(group.counts);
  }
  return columns;
}

// The start of a name that is too long for a tick, such as a commit's hash.
std::string Abbreviate(std::string_view name) {
  size_t size = 11;
  if (name.size() <= size + 1) return std::string(name);
  while (IsContinuation(name[size])) --size;
  return std::string(name.substr(0, size)) + "…";
}

// Draws panels one below the other, with the same columns.
class TrendDrawing {
 public:
  explicit TrendDrawing(std::span<const TrendColumn> columns)
      : columns_(columns), step_(100 / static_cast<double>(columns.size())) {}

  void AddConversions() {
    const auto logs = [](const ConversionCounts& counts) {
      return counts.logs;
    };
    const uint64_t most = Highest(logs);
    StartPanel(
        R"(Conversions: <tspan class="passed">■ passed</tspan> <tspan class="failed">■ failed</tspan>)",
        FormatCount(most), 130);
    AddBars("passed", logs, most);
    AddBars("failed", &ConversionCounts::failed, most);
    AddTicks();
  }

  void AddRate() {
    const auto percent_of = [](const ConversionCounts& counts) {
      return 100 * static_cast<double>(counts.failed) /
             static_cast<double>(counts.logs);
    };
    int top = 10;
    for (const TrendColumn& column : columns_) {
      while (column.counts.logs > 0 && percent_of(column.counts) > top)
        top += 10;
    }
    StartPanel("Failure rate", fmt::format("{}%", top), 90);
    svg_ += R"(<g class="rate">)";
    std::string previous;
    for (size_t index = 0; index < columns_.size(); ++index) {
      const ConversionCounts& counts = columns_[index].counts;
      if (counts.logs == 0) continue;
      const double x = Centre(index);
      const double y = bottom_ - (height_ * percent_of(counts) / top);
      if (!previous.empty()) {
        svg_ += fmt::format(R"(<line {} x2="{:.2f}%" y2="{:.1f}"/>)", previous,
                            x, y);
      }
      svg_ +=
          fmt::format(R"(<circle cx="{:.2f}%" cy="{:.1f}" r="2.5"/>)", x, y);
      previous = fmt::format(R"(x1="{:.2f}%" y1="{:.1f}")", x, y);
    }
    svg_ += "</g>\n";
  }

  // A panel for each op, all on one scale.
  void AddBlockers(std::span<const ConversionCounts::Named> ops) {
    const auto blocked_by = [](std::string_view op) {
      return [op](const ConversionCounts& counts) {
        return counts.Of(Measure::kBlockingOp, op);
      };
    };
    uint64_t most = 0;
    for (const auto& [op, count] : ops)
      most = std::max(most, Highest(blocked_by(op)));
    for (const auto& [op, count] : ops) {
      StartPanel("Blocked by " + EscapeMarkup(op), FormatCount(most), 36);
      AddBars("blocked", blocked_by(op), most);
    }
  }

  std::string Finish(std::span<const ConversionCounts::Named> ops) && {
    AddTicks();
    for (size_t index = 0; index < columns_.size(); ++index) {
      if (columns_[index].counts.logs > 0) AddTooltip(index, ops);
    }
    return fmt::format(
        R"(<svg class="trend" height="{}" role="img" aria-label="The trend of the conversions">)"
        "<style>{}</style>\n{}</svg>",
        bottom_ + 4, kTrendStyle, svg_);
  }

 private:
  using Value = std::function<uint64_t(const ConversionCounts&)>;

  double Centre(size_t index) const {
    return step_ * (static_cast<double>(index) + 0.5);
  }

  uint64_t Highest(const Value& value) const {
    uint64_t most = 1;
    for (const TrendColumn& column : columns_)
      most = std::max(most, value(column.counts));
    return most;
  }

  // `heading` is markup. `scale` is the value at the panel's dashed top line.
  void StartPanel(std::string_view heading, std::string_view scale,
                  int height) {
    const int top = bottom_ + 32;
    height_ = height;
    bottom_ = top + height;
    svg_ += fmt::format(
        R"(<text class="heading" y="{0}">{1}</text>)"
        R"(<text class="scale" x="100%" y="{0}" text-anchor="end">{2}</text>)"
        R"(<line class="grid" x2="100%" y1="{3}" y2="{3}"/>)"
        R"(<line class="axis" x2="100%" y1="{4}" y2="{4}"/>)"
        "\n",
        top - 7, heading, scale, top, bottom_);
  }

  void AddBars(std::string_view style, const Value& value, uint64_t scale) {
    constexpr double kMaxWidth = 8;
    const double width = std::min(0.8 * step_, kMaxWidth);
    for (size_t index = 0; index < columns_.size(); ++index) {
      const auto count = static_cast<double>(value(columns_[index].counts));
      if (count == 0) continue;
      // One conversion among thousands still shows.
      const double height =
          std::max(height_ * count / static_cast<double>(scale), 1.0);
      svg_ += fmt::format(
          R"(<rect class="{}" x="{:.2f}%" y="{:.1f}" width="{:.2f}%" height="{:.1f}"/>)",
          style, Centre(index) - (width / 2), bottom_ - height, width, height);
    }
    svg_ += '\n';
  }

  // Names as many columns as fit. A narrow screen shows only the two ends.
  void AddTicks() {
    constexpr double kMinDistance = 12.4;
    constexpr double kMargin = 6;
    const int axis = bottom_;
    bottom_ += 20;
    const size_t last = columns_.size() - 1;
    double previous = -100;
    for (size_t index = 0; index <= last; ++index) {
      const double x = Centre(index);
      // A name at the edge is not centred, so it takes more room.
      const double place = std::clamp(x, kMargin, 100 - kMargin);
      const double last_place = std::min(Centre(last), 100 - kMargin);
      const bool is_end = index == 0 || index == last;
      const bool fits =
          std::min(place - previous, last_place - place) >= kMinDistance;
      if (columns_[index].first.empty() || (!is_end && !fits)) continue;
      previous = place;
      const char* anchor = x < place ? "start" : "end";
      svg_ += fmt::format(
          R"(<g class="tick{0}"><line x1="{1:.2f}%" x2="{1:.2f}%" y1="{2}" y2="{3}"/>)"
          R"(<text x="{1:.2f}%" y="{4}" text-anchor="{5}">{6}</text></g>)",
          is_end ? "" : " minor", x, axis, axis + 5, axis + 17,
          x == place ? "middle" : anchor,
          EscapeMarkup(Abbreviate(columns_[index].first)));
    }
    svg_ += '\n';
  }

  void AddTooltip(size_t index, std::span<const ConversionCounts::Named> ops) {
    const auto& [first, last, counts] = columns_[index];
    std::string text = EscapeMarkup(first);
    if (last != first) text += " to " + EscapeMarkup(last);
    text += ": " + DescribeOutcome(counts);
    for (const auto& [op, total] : ops) {
      if (const uint64_t count = counts.Of(Measure::kBlockingOp, op); count > 0)
        text +=
            fmt::format("\n{} blocks {}", EscapeMarkup(op), FormatCount(count));
    }
    svg_ += fmt::format(
        R"(<rect class="column" x="{:.2f}%" width="{:.2f}%" height="{}"><title>{}</title></rect>)"
        "\n",
        Centre(index) - (step_ / 2), step_, bottom_, text);
  }

  std::span<const TrendColumn> columns_;
  double step_;
  // The bottom of the last panel.
  int bottom_ = -8;
  int height_ = 0;
  std::string svg_;
};

}  // namespace

std::string DrawTrend(const ConversionStatistics& statistics) {
  constexpr size_t kMaxOps = 5;
  const std::vector<TrendColumn> columns = MakeTrendColumns(statistics);
  if (columns.empty()) return "";
  std::vector<ConversionCounts::Named> ops = statistics.total.RankedBlockers();
  ops.resize(std::min(ops.size(), kMaxOps));
  TrendDrawing drawing(columns);
  drawing.AddConversions();
  drawing.AddRate();
  drawing.AddBlockers(ops);
  return std::move(drawing).Finish(ops);
}

}  // namespace toco_log
