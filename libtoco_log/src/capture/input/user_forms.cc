#include "libtoco_log/src/capture/input/user_forms.h"

#include <re2/re2.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/capture/filter/regex.h"
#include "libtoco_log/src/log_lines/error_lines.h"
#include "libtoco_log/src/log_lines/level_words.h"
#include "libtoco_log/src/log_lines/line_cursor.h"
#include "libtoco_log/src/log_lines/python_forms.h"

namespace toco_log {
namespace {

// A field has its name in our JSON, and that in Python's logging.
constexpr auto kGroupNames =
    std::to_array<std::pair<std::string_view, UserForms::Field>>({
        {"level", UserForms::kLevel},
        {"severity", UserForms::kLevel},
        {"levelname", UserForms::kLevel},
        {"message", UserForms::kMessage},
        {"time", UserForms::kTime},
        {"asctime", UserForms::kTime},
        {"file", UserForms::kFile},
        {"filename", UserForms::kFile},
        {"line", UserForms::kLine},
        {"lineno", UserForms::kLine},
        {"thread", UserForms::kThread},
        {"logger", UserForms::kLogger},
        {"name", UserForms::kLogger},
    });

// A date and a clock, or Unix seconds. Any other text leaves the time unknown.
void ReadUserTime(std::string_view text, LineHeader& header) {
  LineCursor date = {text};
  if (TakeTimestamp(date, header)) return;
  LineCursor cursor = {text};
  std::optional<uint32_t> seconds;
  int micros = 0;
  // A smaller number is more likely the time since a start.
  constexpr uint32_t kYear2001 = 1'000'000'000;
  if (!cursor.TakeNumber(seconds) || *seconds < kYear2001) return;
  cursor.TakeFraction(micros);
  if (cursor.rest.empty())
    header.unix_micros = (*seconds * kMicrosPerSecond) + micros;
}

}  // namespace

absl::StatusOr<UserForms> UserForms::Create(
    const std::vector<std::string>& patterns) {
  UserForms forms;
  for (const std::string& pattern : patterns) {
    Form& form = forms.forms_.emplace_back();
    TOCO_ASSIGN_OR_RETURN(form.regex, CompileRegex("pattern", pattern));
    if (form.regex->NamedCapturingGroups().empty())
      return InvalidError(
          "pattern: '{}' has no named group, such as (?P<level>[A-Z]+)",
          pattern);
    for (const auto& [name, number] : form.regex->NamedCapturingGroups()) {
      const auto* row = std::ranges::find(
          kGroupNames, name, [](const auto& entry) { return entry.first; });
      if (row == kGroupNames.end())
        return InvalidError(
            "pattern: the group '{}' is not one of level, message, time, file, "
            "line, thread, logger",
            name);
      form.groups[row->second] = number;
    }
  }
  return forms;
}

std::optional<LineHeader> UserForms::Parse(std::string_view line) {
  for (const Form& form : forms_) {
    if (std::optional<LineHeader> header = ParseAs(form, line)) return header;
  }
  return std::nullopt;
}

std::optional<LineHeader> UserForms::ParseAs(const Form& form,
                                             std::string_view line) {
  const int count = std::ranges::max(form.groups) + 1;
  std::vector<re2::StringPiece> groups(count);
  if (!form.regex->Match(line, 0, line.size(), RE2::ANCHOR_START, groups.data(),
                         count) ||
      groups[0].empty())
    return std::nullopt;
  const auto field = [&](Field name) {
    if (form.groups[name] == 0) return std::string_view();
    const re2::StringPiece group = groups[form.groups[name]];
    return std::string_view(group.data(), group.size());
  };

  LineHeader header;
  if (!field(kLevel).empty()) {
    const std::optional<Severity> severity =
        SeverityOfLevelField(field(kLevel));
    if (!severity) {
      // A wide pattern may match lines that are understood without it.
      if (LineHeader known;
          ReadLineHeader(line, known) || StartsLikeError(line))
        return std::nullopt;
      if (unknown_level_.empty()) unknown_level_ = field(kLevel);
      header.message = line;
      return header;
    }
    header.severity = *severity;
  }
  ReadUserTime(field(kTime), header);
  header.file = field(kFile);
  LineCursor{field(kLine)}.TakeNumber(header.line);
  LineCursor{field(kThread)}.TakeNumber(header.thread);
  header.logger = TrimBlanks(field(kLogger));
  // What the pattern leaves of the line is never cut from the message.
  const std::string_view rest = line.substr(groups[0].size());
  header.message = field(kMessage);
  if (header.message.data() == nullptr) {
    header.message = TrimFront(rest, " ");
  } else if (!rest.empty()) {
    header.message = {header.message.begin(), line.end()};
  }
  return header;
}

}  // namespace toco_log
