#include "libtoco_log/src/capture/filter/record_filter.h"

#include <fnmatch.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstddef>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/capture/filter/regex.h"

namespace toco_log {
namespace {

// The whole of `path`, or its end from any folder on.
bool MatchesSource(const std::string& glob, const std::string& path) {
  for (size_t start = 0; start < path.size();
       start = std::min(path.find('/', start), path.size()) + 1) {
    if (fnmatch(glob.c_str(), &path[start], 0) == 0) return true;
  }
  return false;
}

}  // namespace

absl::StatusOr<RecordFilter> RecordFilter::Create(const CaptureConfig& config) {
  RecordFilter filter;
  filter.level_by_glob_ = config.level_by_glob;
  for (const std::string& pattern : config.drop) {
    TOCO_ASSIGN_OR_RETURN(filter.patterns_.emplace_back(),
                          CompileRegex("drop", pattern));
  }
  return filter;
}

bool RecordFilter::Drops(const LogRecord& record) const {
  return std::ranges::any_of(patterns_, [&](const auto& pattern) {
    return RE2::PartialMatch(record.message, *pattern) ||
           RE2::PartialMatch(record.text, *pattern);
  });
}

std::optional<Level> RecordFilter::LevelFor(const LogRecord& record) const {
  if (level_by_glob_.empty()) return std::nullopt;
  std::string file = record.file;
  std::ranges::replace(file, '\\', '/');
  for (size_t rule = level_by_glob_.size(); rule-- > 0;) {
    const std::string& glob = level_by_glob_[rule].first;
    if (MatchesSource(glob, file) || MatchesSource(glob, record.logger))
      return level_by_glob_[rule].second;
  }
  return std::nullopt;
}

}  // namespace toco_log
