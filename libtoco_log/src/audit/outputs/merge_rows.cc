#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/audit/row_json.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/audit/store/shard_coverage.h"

namespace toco_log {

absl::StatusOr<std::vector<AuditRow>> MergeRows(
    const std::vector<std::string>& paths) {
  std::vector<AuditRow> rows;
  ShardCoverage coverage;
  // Rows are compared by file, because a bundle may repeat a member's name.
  std::map<std::string, std::string> text_by_file;
  for (const std::string& path : paths) {
    std::map<std::string, std::string> own;
    absl::Status labels;
    const auto add_line = [&](const AuditRow& row) {
      labels.Update(coverage.AddLine(row));
    };
    const auto add_row = [&](AuditRow row) {
      add_line(row);
      row.shard.clear();
      row.store.clear();
      row.shard_row.reset();
      row.shard_end.reset();
      const std::string file(row.file());
      AppendRowJson(row, own[file]);
      if (!text_by_file.contains(file)) rows.push_back(std::move(row));
    };
    coverage.StartResult(path);
    TOCO_RETURN_IF_ERROR(ReadRows(path, add_row, add_line));
    labels.Update(coverage.EndResult());
    TOCO_RETURN_IF_ERROR(WithContext(path, labels));
    text_by_file.merge(own);
    for (const auto& [file, text] : own) {
      if (text_by_file[file] == text) continue;
      return InvalidError("{}: it disagrees with an earlier result about {}",
                          path, file);
    }
  }
  TOCO_RETURN_IF_ERROR(std::move(coverage).Check());
  std::ranges::stable_sort(rows, {}, &AuditRow::file);
  return rows;
}

}  // namespace toco_log
