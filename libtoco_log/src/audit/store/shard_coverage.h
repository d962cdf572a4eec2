#ifndef LIBTOCO_LOG_SRC_AUDIT_STORE_SHARD_COVERAGE_H_
#define LIBTOCO_LOG_SRC_AUDIT_STORE_SHARD_COVERAGE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/audit/audit_row.h"

namespace toco_log {

// Checks that the results of a merge are whole, agree, and cover every shard.
// Format version 1 did not label shards, version 2 labelled their rows but not
// their ends, and both wrote an empty result for a shard without a model.
class ShardCoverage {
 public:
  // The lines of each result come between these two calls.
  void StartResult(const std::string& path);
  absl::Status EndResult();

  // Takes one line of a result: a row, or the line of a shard without rows.
  absl::Status AddLine(const AuditRow& row);

  absl::Status Check() &&;

 private:
  // The shards of one audit.
  struct Run {
    std::set<uint64_t> indices;
    // That of the first shard to have one, and the result that it is in.
    std::optional<ShardEnd> end;
    std::string path;
  };
  // A store, and its number of shards.
  using RunKey = std::pair<std::string, uint64_t>;

  absl::Status AddEnd(const ShardEnd& end, Run& run) const;
  void AddUnlabelled(uint64_t count, std::set<uint64_t>& indices) const;
  absl::Status MissingError(const RunKey& key, const Run& run,
                            uint64_t missing) const;

  std::map<RunKey, Run> runs_;
  std::set<std::string> empty_results_;
  // For each result, the files of its rows that name no shard.
  std::vector<std::vector<std::string>> unlabelled_;
  bool has_earlier_format_ = false;

  // The current result, and the rows so far of each shard that has not ended.
  std::string path_;
  bool has_lines_ = false;
  std::map<std::string, uint64_t> open_shards_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_STORE_SHARD_COVERAGE_H_
