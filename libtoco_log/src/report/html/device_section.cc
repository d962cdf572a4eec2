#include "libtoco_log/src/report/html/device_section.h"

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/device/problem_groups.h"
#include "libtoco_log/src/report/html/memory_chart.h"
#include "libtoco_log/src/report/text/arena_view.h"
#include "libtoco_log/src/report/text/check_view.h"

namespace toco_log {
void AddDeviceVerdict(const DeviceCheck& check, HtmlPage& page) {
  using Tone = HtmlPage::Tone;
  Tone tone = check.problems.empty() ? Tone::kNotice : Tone::kBad;
  if (check.verdict().passed()) tone = Tone::kGood;
  page.AddBanner(tone, TargetName(check.target), DescribeVerdict(check));
  Table problems(
      "Problems",
      {{"Op"}, {"Nodes"}, {"First layer"}, {"Reason"}, Table::Prose("Remedy")});
  for (const ProblemGroup& group : GroupProblems(check.problems)) {
    const DeviceProblem& first = *group.front();
    problems.AddRow(
        {first.op, DescribeNodes(group), first.layer,
         first.targets.empty()
             ? first.reason
             : "On " + DescribeTargets(first.targets) + ": " + first.reason,
         first.remedy});
  }
  page.AddTable(ChipTable(check));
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
    if (const std::string worst = DescribeWorstLayer(*check.arena);
        !worst.empty())
      page.AddCaption(worst);
  }
  for (const Table& table : tables) page.AddTable(table);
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
