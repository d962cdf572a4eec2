#ifndef LIBTOCO_LOG_SRC_DEVICE_PROBLEM_GROUPS_H_
#define LIBTOCO_LOG_SRC_DEVICE_PROBLEM_GROUPS_H_

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/device/device_check.h"

namespace toco_log {

// Problems with the same op and reason. Groups are in the order of their first.
using ProblemGroup = std::vector<const DeviceProblem*>;
std::vector<ProblemGroup> GroupProblems(const DeviceCheck& check);

// "3, 5-9" for nodes of the first subgraph, and "1:4" for one of another. Empty
// for problems without a node.
std::string DescribeNodes(const ProblemGroup& group);

using NodePlace = std::pair<size_t, size_t>;  // Subgraph and node.

// Spells `places` as DescribeNodes does.
std::string DescribeRanges(std::vector<NodePlace> places);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_DEVICE_PROBLEM_GROUPS_H_
