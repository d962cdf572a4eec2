#include "apps/toco-audit/skip_counter.h"

#include <fmt/format.h>

#include <vector>

#include "apps/common/program.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log::cli {

void SkipCounter::Add(const SkippedPath& skipped, bool lists) {
  std::string cause;
  switch (skipped.cause) {
    case SkippedPath::Cause::kNoModel:
      ++without_model_;
      cause = "no model";
      break;
    case SkippedPath::Cause::kUnreadFormat:
      ++unread_by_format_[skipped.format];
      cause = "not read: ." + skipped.format;
      break;
    case SkippedPath::Cause::kExcluded:
      ++excluded_;
      cause = "excluded";
      break;
    case SkippedPath::Cause::kWithoutOp:  // The totals count these.
      return;
  }
  if (lists) list_.AddRow({skipped.path, cause});
}

std::string SkipCounter::Sentence() const {
  uint64_t unread = 0;
  std::vector<std::string> formats;
  for (const auto& [format, count] : unread_by_format_) {
    unread += count;
    formats.push_back(FormatCount(count) + " ." + format);
  }
  const uint64_t total = without_model_ + unread + excluded_;
  if (total == 0) return "";
  std::vector<std::string> parts;
  if (without_model_ > 0)
    parts.push_back(FormatCount(without_model_) + " with no model");
  if (excluded_ > 0) parts.push_back(FormatCount(excluded_) + " excluded");
  if (unread > 0)
    parts.push_back(fmt::format("{} in a format that is not read ({})",
                                FormatCount(unread), Join(formats, "; ")));
  return fmt::format("{} skipped: {}.",
                     Plural(total, excluded_ > 0 ? "path" : "file"),
                     Join(parts, ", "));
}

void SkipCounter::ReportList() const {
  for (const Table::Row& row : list_.rows)
    Report("skipped " + Join(row.cells, ": "));
}

absl::Status SkipCounter::ExplainNoModel(const absl::Status& error) const {
  if (!Contains(MessageOf(error), "no model found") ||
      (excluded_ == 0 && unread_by_format_.empty()))
    return error;
  return InvalidError("{}. {}", MessageOf(error), Sentence());
}

}  // namespace toco_log::cli
