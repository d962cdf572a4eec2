#include "libtoco_log/src/capture/filter/line_gate.h"

#include <re2/re2.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/capture/filter/regex.h"
#include "libtoco_log/src/unicode/text_cleaner.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {

absl::StatusOr<LineGate> LineGate::Create(
    const std::vector<std::string>& patterns) {
  LineGate gate;
  for (const std::string& pattern : patterns) {
    TOCO_ASSIGN_OR_RETURN(gate.patterns_.emplace_back(),
                          CompileRegex("fail_on_match", pattern));
  }
  return gate;
}

void LineGate::Check(const LogRecord& record, CaptureCounts& counts) const {
  std::string_view text = record.text;
  std::string_view message = record.message;
  std::string plain;
  do {
    std::string_view line;
    std::string_view message_line;
    std::tie(line, text) = SplitOnce(text, '\n');
    std::tie(message_line, message) = SplitOnce(message, '\n');
    if (Contains(line, '\x1b')) {
      plain.clear();
      TextCleaner().Clean(line, plain);
      line = plain;
    }
    if ((Matches(line) || (message_line != line && Matches(message_line))) &&
        counts.matching_lines++ == 0)
      counts.first_matching_line = line;
  } while (!text.empty());
}

bool LineGate::Matches(std::string_view line) const {
  // To RE2, not even "." matches a byte that is not valid UTF-8.
  std::string valid;
  if (!IsValidUtf8(line)) line = valid = ToValidUtf8(line);
  return std::ranges::any_of(patterns_, [&](const auto& pattern) {
    return RE2::PartialMatch(line, *pattern);
  });
}

std::function<bool(std::string_view)> MatchTest(const CaptureConfig& config) {
  absl::StatusOr<LineGate> gate = LineGate::Create(config.fail_on_match);
  if (!gate.ok() || config.fail_on_match.empty()) return {};
  return std::bind_front(&LineGate::Matches, *std::move(gate));
}

}  // namespace toco_log
