#ifndef LIBTOCO_LOG_SRC_DEVICE_PROBLEM_GROUPS_H_
#define LIBTOCO_LOG_SRC_DEVICE_PROBLEM_GROUPS_H_

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/device/device_check.h"

namespace toco_log {

// The problems of `checks`, each once and in the order of their places. A
// problem that not all of them have lists its targets.
std::vector<DeviceProblem> MergeProblems(std::span<const DeviceCheck> checks);

// Puts `problems` in that same order, and drops any that comes twice.
void SortByPlace(std::vector<DeviceProblem>& problems);

// Whether `chip` has a problem of the result for Target::kMicro. That of the
// arena's limit is left out, since each chip has its own arena.
bool ChipHas(Target chip, const DeviceProblem& problem);

// "cortex-m0, cortex-m4".
std::string DescribeTargets(const std::vector<Target>& targets);

// Problems with the same op, reason and targets. Groups are in the order of
// their first.
using ProblemGroup = std::vector<const DeviceProblem*>;
std::vector<ProblemGroup> GroupProblems(
    std::span<const DeviceProblem> problems);

// "3, 5-9" for nodes of the first subgraph, and "1:4" for one of another. Empty
// for problems without a node.
std::string DescribeNodes(const ProblemGroup& group);

using NodePlace = std::pair<size_t, size_t>;  // Subgraph and node.

// Spells `places` as DescribeNodes does.
std::string DescribeRanges(std::vector<NodePlace> places);

// Orders checks by their arenas. One that is not known counts as the largest.
inline uint64_t ArenaBytesOrMost(const DeviceCheck& check) {
  return check.arena ? check.arena->bytes : UINT64_MAX;
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_PROBLEM_GROUPS_H_
