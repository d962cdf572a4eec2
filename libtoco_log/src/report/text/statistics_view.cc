#include "libtoco_log/src/report/text/statistics_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "libtoco_log/src/advice/causes.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/fast_json.h"

namespace toco_log {
namespace {

Table BlockerTable(const ConversionCounts& counts) {
  Table table("Blocking ops",
              {Table::Code("Op"), {"Would pass", true}, {"Blocks", true}});
  for (const auto& [op, count] : counts.RankedBlockers()) {
    table.AddRow({std::string(op),
                  FormatCount(counts.Of(Measure::kOnlyBlocker, op)),
                  FormatCount(count)});
  }
  return table;
}

std::string_view MeaningOfCause(std::string_view word) {
  if (word == kUnfinishedCause)
    return "The converter stopped before it wrote toco_log_after.pb.";
  const Cause* cause = FindCause(word);
  return cause == nullptr ? "" : cause->description;
}

Table CauseTable(const ConversionCounts& counts) {
  Table table(
      "Causes",
      {Table::Code("Cause"), {"Failed", true}, Table::Prose("Meaning")});
  for (const auto& [word, count] : counts.Ranked(Measure::kCause)) {
    table.AddRow({std::string(word), FormatCount(count),
                  std::string(MeaningOfCause(word))});
  }
  return table;
}

Table KernelTable(const ConversionCounts& counts) {
  Table table("Select and custom ops in the models",
              {Table::Code("Op"), {"Kind"}, {"Logs", true}});
  for (const auto& [measure, kind] :
       {std::pair(Measure::kSelectOp, "select"),
        std::pair(Measure::kCustomOp, "custom")}) {
    for (const auto& [op, count] : counts.Ranked(measure))
      table.AddRow({std::string(op), kind, FormatCount(count)});
  }
  return table;
}

// The first op in the ranking, or else the commonest cause.
std::string TopBlocker(const ConversionCounts& counts) {
  std::vector<ConversionCounts::Named> ranked = counts.RankedBlockers();
  if (ranked.empty()) ranked = counts.Ranked(Measure::kCause);
  if (ranked.empty()) return "";
  return fmt::format("{} ({})", ranked.front().first,
                     FormatCount(ranked.front().second));
}

Table GroupTable(const ConversionStatistics& statistics) {
  Table table("By " + statistics.by, {{statistics.by},
                                      {"Logs", true},
                                      {"Failed", true},
                                      {"Rate", true},
                                      {"Top blocker"}});
  constexpr size_t kMaxRows = 10'000;
  std::span<const ConversionGroup> groups = statistics.groups;
  if (groups.size() > kMaxRows) {
    table.title +=
        fmt::format(" (the last {} of {}; JSON has all)", FormatCount(kMaxRows),
                    FormatCount(groups.size()));
    groups = groups.last(kMaxRows);
  }
  for (const ConversionGroup& group : groups) {
    const ConversionCounts& counts = group.counts;
    table.AddRow({GroupName(statistics, group), FormatCount(counts.logs),
                  FormatCount(counts.failed),
                  FormatShare(counts.failed, counts.logs), TopBlocker(counts)});
  }
  return table;
}

// There may be a group for each log, and a tree of JSON values would take most
// of the memory then.
void WriteCounts(const ConversionCounts& counts, JsonObjectWriter& object) {
  constexpr auto kMaps = std::to_array<std::pair<std::string_view, Measure>>({
      {"blocking_ops", Measure::kBlockingOp},
      {"would_pass", Measure::kOnlyBlocker},
      {"causes", Measure::kCause},
      {"select_ops", Measure::kSelectOp},
      {"custom_ops", Measure::kCustomOp},
  });
  object.Number("logs", counts.logs);
  object.Number("failed", counts.failed);
  object.Number("failed_without_op", counts.failed_without_op);
  for (const auto& [key, measure] : kMaps) {
    JsonObjectWriter map(object.Key(key));
    for (const auto& [name, count] : counts.by_name) {
      if (name.first == measure)
        AppendInteger(count, map.EscapedKey(name.second));
    }
  }
}

}  // namespace

std::string FormatShare(uint64_t part, uint64_t whole) {
  if (part == 0) return "0%";
  if (part == whole) return "100%";
  const double percent =
      100 * static_cast<double>(part) / static_cast<double>(whole);
  return fmt::format("{:.1f}%", std::clamp(percent, 0.1, 99.9));
}

std::string GroupName(const ConversionStatistics& statistics,
                      const ConversionGroup& group) {
  return group.value.empty() ? "(no " + statistics.by + ")" : group.value;
}

std::string DescribeOutcome(const ConversionCounts& counts) {
  const std::string conversions = Plural(counts.logs, "conversion");
  if (counts.failed == 0) return conversions + ", none failed";
  return fmt::format("{}, {} failed ({})", conversions,
                     FormatCount(counts.failed),
                     FormatShare(counts.failed, counts.logs));
}

std::string DescribeFindings(const ConversionStatistics& statistics) {
  const ConversionCounts& total = statistics.total;
  std::vector<std::string> sentences;
  if (const auto ops = total.RankedBlockers(); !ops.empty()) {
    const std::string_view op = ops.front().first;
    if (const uint64_t count = total.Of(Measure::kOnlyBlocker, op); count > 0) {
      sentences.push_back(fmt::format("{} would pass once {} is supported.",
                                      FormatCount(count), op));
    }
  }
  if (total.failed_without_op > 0) {
    sentences.push_back(fmt::format(
        "No op is named in {}.", Plural(total.failed_without_op, "failure")));
  }
  if (statistics.unread > 0) {
    sentences.push_back(
        fmt::format("The counts lack {} that could not be read.",
                    Plural(statistics.unread, "input")));
  }
  return Join(sentences, " ");
}

std::vector<Table> StatisticsTables(const ConversionStatistics& statistics) {
  return {BlockerTable(statistics.total), CauseTable(statistics.total),
          KernelTable(statistics.total), GroupTable(statistics)};
}

std::string StatisticsAsText(const ConversionStatistics& statistics,
                             const ViewStyle& style) {
  std::string text = DescribeOutcome(statistics.total) + ".";
  if (const std::string more = DescribeFindings(statistics); !more.empty())
    text += " " + more;
  text = style.Escape(text) + "\n\n";
  for (const Table& table : StatisticsTables(statistics))
    text += style.Render(table);
  // The blank line behind the last part.
  text.pop_back();
  return text;
}

std::string StatisticsAsJson(const ConversionStatistics& statistics) {
  std::string json;
  {
    JsonObjectWriter object(json);
    WriteCounts(statistics.total, object);
    object.Number("unread", statistics.unread);
    object.Text("by", statistics.by);
    object.List("groups", statistics.groups, [&](const ConversionGroup& group) {
      JsonObjectWriter entry(json);
      if (group.value.empty()) {
        entry.Key("value") += "null";
      } else {
        entry.Text("value", group.value);
      }
      WriteCounts(group.counts, entry);
    });
  }
  return json + '\n';
}

}  // namespace toco_log
