// Micro's arena in tables and JSON.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_ARENA_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_ARENA_VIEW_H_

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "libtoco_log/device/device_check.h"
#include "libtoco_log/src/report/text/table.h"

namespace toco_log {

// The parts of the arena, and its peak or the nodes that are over its limit.
// `title` is that of the first table.
std::vector<Table> ArenaTables(const Arena& arena, std::string title);

// Says how far the worst layer alone can lower an arena that is over its limit.
// May be empty.
std::string DescribeWorstLayer(const Arena& arena);

// Adds the fields of `arena`, which may be unknown, to `json`.
void AddArenaToJson(const std::optional<Arena>& arena,
                    nlohmann::ordered_json& json);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_ARENA_VIEW_H_
