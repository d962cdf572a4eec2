#include "libtoco_log/src/audit/checks/baseline.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "libtoco_log/audit/row_json.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/audit/store/path_globs.h"
#include "libtoco_log/src/base/number_text.h"

namespace toco_log {
namespace {

// How much the model has of what the finding's rule limits; 0 if the rule is
// not a budget.
uint64_t AmountFor(const Finding& finding, const AuditRow& row) {
  const std::string& rule = finding.rule;
  if (rule == "max-bytes")
    return finding.detail.empty() ? row.bytes : row.bundle_bytes.value_or(0);
  if (rule == "max-ops") return row.model_size;
  if (rule == "max-arena") return row.arena_bytes.value_or(0);
  if (rule == "max-macs") return row.macs.value_or(0);
  return 0;
}

// A result does not record the folder that its paths start from. That is taken
// to be the current one, else the nearest at or above `folder` that has the
// file.
std::string FindRecordedFile(const std::string& file,
                             std::filesystem::path folder) {
  const auto exists = [](const std::filesystem::path& path) {
    std::error_code error;
    return std::filesystem::exists(
        std::filesystem::symlink_status(path, error));
  };
  if (exists(file)) return file;
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (exists(folder / file)) return folder / file;
  }
  return file;
}

std::string LocationOf(const std::string& file, const AuditRow& row) {
  return Location::OfFile(file).Child(row.member).resolved();
}

}  // namespace

absl::StatusOr<Baseline> Baseline::Read(const std::string& path) {
  const std::string folder =
      Location::OfFolder(std::filesystem::path(path).parent_path()).resolved();
  Baseline baseline;
  TOCO_RETURN_IF_ERROR(ReadRows(path, [&](AuditRow row) {
    if (row.has_new_error())
      row.findings.push_back(
          {.rule = std::string(kUnreadableRule), .message = row.error});
    // An audit that was not strict has recorded these without a finding.
    if (std::ranges::count(row.policy, kStrictRule) == 0) {
      for (const std::string& rule : row.not_checked)
        row.findings.push_back({std::string(kStrictRule), "", rule, ""});
    }
    if (row.findings.empty() && row.known_findings.empty()) return;
    const std::string location =
        LocationOf(FindRecordedFile(std::string(row.file()), folder), row);
    for (const auto* findings : {&row.findings, &row.known_findings}) {
      for (const Finding& one : *findings) {
        uint64_t& amount =
            baseline.amounts_[{location, one.rule, one.op, one.detail}];
        amount = std::max(amount, AmountFor(one, row));
      }
    }
  }));
  return baseline;
}

void Baseline::Apply(AuditRow& row) const {
  if (amounts_.empty() || row.findings.empty()) return;
  const std::string location = LocationOf(std::string(row.file()), row);
  for (Finding& finding : std::exchange(row.findings, {})) {
    const auto recorded =
        amounts_.find({location, finding.rule, finding.op, finding.detail});
    const bool is_recorded = recorded != amounts_.end();
    const bool has_grown =
        is_recorded && AmountFor(finding, row) > recorded->second;
    if (has_grown)
      finding.message +=
          fmt::format(" It has grown from the {} in the baseline.",
                      FormatCount(recorded->second));
    (is_recorded && !has_grown ? row.known_findings : row.findings)
        .push_back(std::move(finding));
  }
}

}  // namespace toco_log
