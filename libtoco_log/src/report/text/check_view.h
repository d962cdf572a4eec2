// The results of CheckDevice in words, tables and JSON.

#ifndef LIBTOCO_LOG_SRC_REPORT_TEXT_CHECK_VIEW_H_
#define LIBTOCO_LOG_SRC_REPORT_TEXT_CHECK_VIEW_H_

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "libtoco_log/device/device_check.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/report/text/view_style.h"

namespace toco_log {

// One sentence, such as "TFLite Micro runs this model."
std::string DescribeVerdict(const DeviceCheck& check);

// A row for each of `checks`, and for each of their chips.
Table TargetTable(std::span<const DeviceCheck> checks);

// The rows of only the chips of `check`.
Table ChipTable(const DeviceCheck& check);

// The ops that were not checked, and the arena or the partition, as far as
// `check` has them.
std::vector<Table> DetailTables(const DeviceCheck& check);

// What the answer assumes and leaves out, a sentence each.
std::vector<std::string> DescribeLimits(const DeviceCheck& check);

nlohmann::ordered_json CheckAsJson(const DeviceCheck& check);

// The answers for one model, a target each.
struct ModelChecks {
  // The model's name in its bundle, if there are several.
  std::string member;
  std::vector<DeviceCheck> checks;
  // That of the targets that decide the exit status.
  Verdict verdict;
};

// For each model: the verdicts, the problems, the details and the limits.
std::string RenderChecks(std::span<const ModelChecks> models,
                         const ViewStyle& style);

// One line of JSON: the object of a check, or one that lists targets or models.
std::string ChecksAsJson(std::span<const ModelChecks> models);

// Gives the layers and tensors in `checks` their short names, for people to
// read.
void ShortenNames(const Model& model, std::span<DeviceCheck> checks);

// Leaves out those names.
void RemoveNames(DeviceCheck& check);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_REPORT_TEXT_CHECK_VIEW_H_
