#include "libtoco_log/src/device/problem_groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <string_view>
#include <tuple>

#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

using ProblemKey =
    std::tuple<std::optional<size_t>, std::optional<size_t>, std::string_view,
               std::string_view, std::string_view>;

ProblemKey KeyOf(const DeviceProblem& one) {
  return {one.subgraph, one.node, one.layer, one.reason, one.remedy};
}

}  // namespace

std::string DescribeRanges(std::vector<NodePlace> places) {
  constexpr size_t kMaxRanges = 8;
  std::ranges::sort(places);
  std::vector<std::string> ranges;
  for (size_t first = 0, last = 0; first < places.size(); first = ++last) {
    if (ranges.size() == kMaxRanges)
      return fmt::format("{} and {} more", Join(ranges, ", "),
                         places.size() - first);
    const auto [graph, node] = places[first];
    while (last + 1 < places.size() &&
           places[last + 1] <= NodePlace(graph, places[last].second + 1))
      ++last;
    std::string text =
        graph == 0 ? std::to_string(node) : fmt::format("{}:{}", graph, node);
    if (places[last].second != node)
      text += fmt::format("-{}", places[last].second);
    ranges.push_back(std::move(text));
  }
  return Join(ranges, ", ");
}

std::vector<DeviceProblem> MergeProblems(std::span<const DeviceCheck> checks) {
  std::map<ProblemKey, DeviceProblem> merged;
  for (const DeviceCheck& check : checks) {
    for (const DeviceProblem& one : check.problems) {
      const auto [entry, is_new] = merged.try_emplace(KeyOf(one), one);
      std::vector<Target>& targets = entry->second.targets;
      if (is_new) targets.clear();
      for (const Target target :
           one.targets.empty() ? std::vector{check.target} : one.targets) {
        if (std::ranges::count(targets, target) == 0) targets.push_back(target);
      }
    }
  }
  std::vector<DeviceProblem> problems;
  for (auto& [key, problem] : merged) {
    if (std::ranges::equal(problem.targets, checks, {}, {},
                           &DeviceCheck::target))
      problem.targets.clear();
    problems.push_back(std::move(problem));
  }
  return problems;
}

void SortByPlace(std::vector<DeviceProblem>& problems) {
  std::map<ProblemKey, DeviceProblem*> by_key;
  for (DeviceProblem& problem : problems)
    by_key.try_emplace(by_key.end(), KeyOf(problem), &problem);
  std::vector<DeviceProblem> sorted;
  sorted.reserve(by_key.size());
  for (const auto& [key, problem] : by_key)
    sorted.push_back(std::move(*problem));
  problems = std::move(sorted);
}

bool ChipHas(Target chip, const DeviceProblem& problem) {
  return problem.cause != "max_arena" &&
         (problem.targets.empty() ||
          std::ranges::count(problem.targets, chip) > 0);
}

std::string DescribeTargets(const std::vector<Target>& targets) {
  return Join(targets | std::views::transform(TargetKey), ", ");
}

std::vector<ProblemGroup> GroupProblems(
    std::span<const DeviceProblem> problems) {
  std::vector<ProblemGroup> groups;
  std::map<std::tuple<std::string_view, std::string_view, std::vector<Target>>,
           size_t>
      index_by_cause;
  for (const DeviceProblem& problem : problems) {
    const auto [entry, is_new] = index_by_cause.try_emplace(
        {problem.op, problem.reason, problem.targets}, groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(&problem);
  }
  return groups;
}

std::string DescribeNodes(const ProblemGroup& group) {
  std::vector<NodePlace> places;
  for (const DeviceProblem* problem : group) {
    if (problem->node) places.emplace_back(*problem->subgraph, *problem->node);
  }
  return DescribeRanges(std::move(places));
}

}  // namespace toco_log
