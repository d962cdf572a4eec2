#include "libtoco_log/src/report/html/device_section.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/device/problem_groups.h"
#include "libtoco_log/src/report/text/check_view.h"

namespace toco_log {
namespace {

// A bar for each node, or for each few of a long model.
std::string DrawMemory(const Arena& arena) {
  constexpr size_t kMaxBars = 400;
  constexpr double kLeft = 80;
  constexpr double kWidth = 800;
  constexpr double kTop = 20;
  constexpr double kHeight = 180;
  const std::span<const uint64_t> live = arena.live_bytes;
  const size_t step = (live.size() + kMaxBars - 1) / kMaxBars;
  const double node_width = kWidth / static_cast<double>(live.size());
  const uint64_t peak = std::ranges::max(live);
  const auto top = static_cast<double>(std::max<uint64_t>(arena.head_bytes, 1));
  std::string svg =
      R"(<svg class="memory" viewBox="0 0 900 228" role="img" aria-label="Bytes in use at each node">)";
  for (size_t node = 0; node < live.size(); node += step) {
    const auto nodes = live.subspan(node, std::min(step, live.size() - node));
    const uint64_t bytes = std::ranges::max(nodes);
    const double height = kHeight * static_cast<double>(bytes) / top;
    svg += fmt::format(
        R"(<rect{} x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>Node {}: {} bytes</title></rect>)",
        bytes == peak ? R"( class="peak")" : "",
        kLeft + (node_width * static_cast<double>(node)),
        kTop + kHeight - height,
        0.85 * node_width * static_cast<double>(nodes.size()), height,
        node + (std::ranges::max_element(nodes) - nodes.begin()),
        FormatCount(bytes));
  }
  const auto label = [&](double x, double y, const char* anchor,
                         const std::string& text) {
    svg += fmt::format(R"(<text x="{}" y="{}" text-anchor="{}">{}</text>)", x,
                       y, anchor, text);
  };
  label(kLeft - 8, kTop + 4, "end", FormatBytes(arena.head_bytes));
  label(kLeft - 8, kTop + kHeight, "end", "0");
  label(kLeft, kTop + kHeight + 18, "start", "node 0");
  label(kLeft + kWidth, kTop + kHeight + 18, "end",
        fmt::format("node {}", live.size() - 1));
  return svg + fmt::format(R"(<path d="M{0} {1}h{2}M{0} {3}h{2}"/></svg>)",
                           kLeft, kTop, kWidth, kTop + kHeight);
}

}  // namespace

void AddDeviceVerdict(const DeviceCheck& check, HtmlPage& page) {
  using Tone = HtmlPage::Tone;
  Tone tone = check.problems.empty() ? Tone::kNotice : Tone::kBad;
  if (check.verdict().passed()) tone = Tone::kGood;
  page.AddBanner(tone, TargetName(check.target), DescribeVerdict(check));
  Table problems(
      "Problems",
      {{"Op"}, {"Nodes"}, {"First layer"}, {"Reason"}, Table::Prose("Remedy")});
  for (const ProblemGroup& group : GroupProblems(check)) {
    const DeviceProblem& first = *group.front();
    problems.AddRow({first.op, DescribeNodes(group), first.layer, first.reason,
                     first.remedy});
  }
  page.AddTable(problems);
  page.AddCaption(Join(DescribeLimits(check), " "));
}

void AddDeviceDetails(const DeviceCheck& check, HtmlPage& page) {
  std::vector<Table> tables = DetailTables(check);
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  if (tables.empty()) return;
  page.AddHeading(TargetName(check.target));
  if (check.arena && !check.arena->live_bytes.empty()) {
    page.AddSubheading("Memory in use at each node");
    page.AddDrawing(DrawMemory(*check.arena));
  }
  page.AddColumns(tables.size(),
                  [&](size_t index) { page.AddTable(tables[index]); });
}

void RemoveNames(DeviceCheck& check) {
  for (DeviceProblem& problem : check.problems) problem.layer.clear();
  if (!check.arena) return;
  for (Arena::Buffer& buffer : check.arena->peak_buffers) buffer.name.clear();
}

void MarkRefusedNodes(const DeviceCheck& check, Picture& picture) {
  std::set<std::pair<size_t, size_t>> refused;
  for (const DeviceProblem& problem : check.problems) {
    if (problem.node) refused.emplace(*problem.subgraph, *problem.node);
  }
  // Operators come first, by subgraph and in order.
  std::pair<size_t, size_t> place;
  for (Picture::Box& box : picture.boxes) {
    if (!box.kind) break;
    if (box.group != place.first) place = {box.group, 0};
    box.is_refused = refused.contains(place);
    ++place.second;
  }
}

}  // namespace toco_log
