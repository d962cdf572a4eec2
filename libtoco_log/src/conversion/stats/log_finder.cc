#include "libtoco_log/src/conversion/stats/log_finder.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/log_reader.h"
#include "libtoco_log/src/conversion/stats/log_scanners.h"

namespace toco_log {
namespace {

uint64_t CountLineEnds(std::string_view text) {
  uint64_t count = 0;
  for (size_t at = text.find('\n'); at != std::string_view::npos;
       at = text.find('\n', at + 1))
    ++count;
  return count;
}

}  // namespace

absl::Status LogFinder::Feed(std::string_view bytes) {
  decoder_.Decode(bytes, pending_);
  const auto is_past_limit = [&] {
    return std::cmp_greater(pending_.size(),
                            std::numeric_limits<int32_t>::max());
  };
  if (pending_.size() >= next_scan_size_ || is_past_limit()) Scan();
  if (!is_past_limit()) return absl::OkStatus();
  return LimitError("line {}: the log is past protobuf's limit of 2 GiB",
                    line_);
}

void LogFinder::Finish() && {
  decoder_.Finish(pending_);
  has_ended_ = true;
  Scan();
}

void LogFinder::Scan() {
  const size_t held_back = has_ended_ ? 0 : kLookAheadBytes;
  std::string_view rest = pending_;
  while (rest.size() > held_back) {
    const std::optional<size_t> size = ReadNext(rest, rest.size() - held_back);
    if (!size) break;
    line_ += CountLineEnds(rest.substr(0, *size));
    is_at_line_start_ = rest[*size - 1] == '\n';
    rest.remove_prefix(*size);
  }
  pending_.erase(0, pending_.size() - rest.size());
  // Doubling keeps the time for one long log linear.
  next_scan_size_ = 2 * pending_.size();
}

std::optional<size_t> LogFinder::ReadNext(std::string_view text,
                                          size_t skip_limit) {
  if (const LogStart start = StartOfJsonLog(text); start != LogStart::kNo)
    return ReadJson(text, start);
  if (is_at_line_start_ && StartOfTextLog(text) == LogStart::kYes)
    return ReadText(text);
  return SkipOtherText(text, skip_limit);
}

std::optional<size_t> LogFinder::ReadJson(std::string_view text,
                                          LogStart start) {
  absl::Status status;
  std::optional<size_t> size = ScanJsonLog(text, log_);
  if (!size) {
    size = SizeOfJsonLog(text);
    if (!size && !has_ended_) return std::nullopt;
    const std::string_view json = text.substr(0, size.value_or(text.size()));
    absl::StatusOr<TocoConversionLog> parsed =
        json.ends_with('}') ? ParseConversionLog(json)
                            : DamageError("the log is cut short or damaged");
    status = parsed.status();
    if (parsed.ok()) log_ = *std::move(parsed);
  }
  // Other JSON may have a few of a log's fields, and nothing else.
  const bool is_log = log_.has_log_generation_ts() ||
                      log_.has_toco_err_logs() ||
                      (start == LogStart::kYes && log_.has_model_size());
  if (status.ok() && is_log) {
    is_in_unread_log_ = false;
    visitor_.log(log_);
    return size;
  }
  if (start == LogStart::kYes) {
    status.Update(
        DamageError("the log has neither log_generation_ts nor toco_err_logs"));
    ReportUnread(status);
    is_in_unread_log_ = true;
  }
  // A whole log may start inside what was taken for this one.
  return 1;
}

std::optional<size_t> LogFinder::ReadText(std::string_view text) {
  absl::Status status;
  std::optional<size_t> size = ScanTextLog(text, log_);
  if (!size) {
    size = SizeOfTextLog(text);
    if (!size && !has_ended_) return std::nullopt;
    size = size.value_or(text.size());
    absl::StatusOr<TocoConversionLog> parsed =
        ParseConversionLog(text.substr(0, *size));
    status = parsed.ok() ? CheckLogIsWhole(*parsed) : parsed.status();
    if (parsed.ok()) log_ = *std::move(parsed);
  }
  const bool was_in_unread_log = std::exchange(is_in_unread_log_, false);
  // Other output may split a log, and the last part ends as a whole log does.
  if (status.ok() && log_.model_size() > 0 && !text.starts_with("op_list")) {
    if (was_in_unread_log) return size;
    status = DamageError("the log has lost its start");
  }
  if (status.ok()) {
    visitor_.log(log_);
  } else {
    ReportUnread(status);
    is_in_unread_log_ = !FindLogTimestamp(text, *size);
  }
  return size;
}

// Goes on to the next line, the next brace, or into a log's timestamp.
size_t LogFinder::SkipOtherText(std::string_view text, size_t limit) {
  // Keeps the time for a long line of many braces linear.
  constexpr size_t kMaxBytes = 1024;
  std::string_view other = text.substr(0, std::min(limit, kMaxBytes));
  if (const size_t end = other.find('\n'); end != std::string_view::npos)
    other = other.substr(0, end + 1);
  other = other.substr(0, other.find('{', 1));
  const std::optional<size_t> timestamp = FindLogTimestamp(text, other.size());
  if (!timestamp) return other.size();
  if (!std::exchange(is_in_unread_log_, false)) {
    ReportUnread(DamageError(
        "a log is quoted, has lost its start, or has other text in it; amid "
        "other output, print each log as one line of JSON"));
  }
  return *timestamp + 1;
}

void LogFinder::ReportUnread(const absl::Status& cause) const {
  visitor_.unread(DamageError("line {}: {}", line_, MessageOf(cause)));
}

}  // namespace toco_log
