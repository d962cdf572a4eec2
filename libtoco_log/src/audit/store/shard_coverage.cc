#include "libtoco_log/src/audit/store/shard_coverage.h"

#include <algorithm>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/audit/store/path_globs.h"
#include "libtoco_log/src/audit/store/shards.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {

void ShardCoverage::StartResult(const std::string& path) {
  path_ = path;
  has_lines_ = false;
  unlabelled_.emplace_back();
}

absl::Status ShardCoverage::EndResult() {
  if (!has_lines_) empty_results_.insert(Location::OfFile(path_).resolved());
  if (open_shards_.empty()) return absl::OkStatus();
  return DamageError("the result of shard {} is cut short; run it again",
                     open_shards_.begin()->first);
}

absl::Status ShardCoverage::AddLine(const AuditRow& row) {
  has_lines_ = true;
  if (row.shard.empty()) {
    // Rows that list their rules are from an audit that was no shard.
    if (!row.policy.empty()) return absl::OkStatus();
    unlabelled_.back().emplace_back(row.file());
    has_earlier_format_ = true;
    return absl::OkStatus();
  }
  TOCO_ASSIGN_OR_RETURN(const Shard shard, ParseShard(row.shard));
  Run& run = runs_[{row.store, shard.count}];
  run.indices.insert(shard.index);
  if (!row.shard_row && !row.shard_end) {
    has_earlier_format_ = true;
    return absl::OkStatus();
  }
  uint64_t& rows = open_shards_[row.shard];
  const bool is_in_order = !row.shard_row || *row.shard_row == rows++;
  if (!is_in_order || (row.shard_end && row.shard_end->rows != rows))
    return DamageError(
        "the result of shard {} has rows missing or out of order; run it again",
        row.shard);
  if (!row.shard_end) return absl::OkStatus();
  open_shards_.erase(row.shard);
  return AddEnd(*row.shard_end, run);
}

absl::Status ShardCoverage::AddEnd(const ShardEnd& end, Run& run) const {
  if (!run.end) {
    run.end = end;
    run.path = path_;
  }
  if (end.policy != run.end->policy)
    return InvalidError(
        "it had another policy than {}; give every shard the same rules, "
        "baseline and flags",
        run.path);
  if (end.files != run.end->files)
    return InvalidError(
        "it had another list of files than {}; run every shard on the same "
        "store, and exclude the files that change meanwhile",
        run.path);
  return absl::OkStatus();
}

absl::Status ShardCoverage::Check() && {
  const bool has_end = std::ranges::any_of(
      runs_, [](const auto& entry) { return entry.second.end.has_value(); });
  if (!empty_results_.empty() && (has_end || !has_earlier_format_))
    return DamageError("{}: the result is empty; run that audit again",
                       *empty_results_.begin());
  size_t spare = empty_results_.size();
  for (auto& [key, run] : runs_) {
    AddUnlabelled(key.second, run.indices);
    const uint64_t missing = key.second - run.indices.size();
    if (missing > spare) return MissingError(key, run, missing - spare);
    spare -= missing;
  }
  return absl::OkStatus();
}

// The paths of rows without a label tell their shard.
void ShardCoverage::AddUnlabelled(uint64_t count,
                                  std::set<uint64_t>& indices) const {
  for (const std::vector<std::string>& files : unlabelled_) {
    std::set<uint64_t> own;
    for (const std::string& file : files) own.insert(ShardOf(file, count));
    if (own.size() == 1) indices.merge(own);
  }
}

absl::Status ShardCoverage::MissingError(const RunKey& key, const Run& run,
                                         uint64_t missing) const {
  const auto& [store, count] = key;
  constexpr size_t kMaxListed = 10;
  std::vector<std::string> names;
  for (uint64_t index = 0; index < count && names.size() <= kMaxListed;
       ++index) {
    if (!run.indices.contains(index))
      names.push_back(names.size() < kMaxListed
                          ? fmt::format("{}/{}", index, count)
                          : "...");
  }
  return InvalidError(
      "{} missing: no result has rows of {}{}{}",
      missing == 1 ? "a shard is" : FormatCount(missing) + " shards are",
      Join(names, ", "),
      empty_results_.empty()
          ? ""
          : fmt::format(", with only {} to stand for them",
                        Plural(empty_results_.size(), "empty result")),
      runs_.size() == 1
          ? ""
          : fmt::format("; every shard of '{}' has to spell its paths alike",
                        store));
}

}  // namespace toco_log
