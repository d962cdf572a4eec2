#include "libtoco_log/src/log_lines/device_forms.h"

#include "libtoco_log/src/log_lines/level_words.h"

namespace toco_log {
namespace {

constexpr std::string_view kDeviceLetters = "VDIWE";

bool TakeLevelWord(LineCursor& cursor, std::string_view end,
                   LineHeader& header) {
  std::string_view word;
  if (!cursor.TakeName(end, word) || !std::ranges::all_of(word, IsUpper))
    return false;
  header.severity = SeverityOfWord(word).value_or(Severity::kUnknown);
  return header.severity != Severity::kUnknown;
}

}  // namespace

bool TakeLetterForm(LineCursor& cursor, LineHeader& header) {
  if (!cursor.TakeSeverity(kDeviceLetters, header.severity)) return false;
  std::string_view field;
  if (cursor.Take(" (")) {
    header.device = LogDevice::kEsp32;
    return cursor.TakeName(") ", field) && !field.empty() &&
           HasOnly(field, "0123456789:.") &&
           cursor.TakeName(":", header.logger) && cursor.TakeGap();
  }
  return cursor.Take(" [") && cursor.TakeName(":", header.file) &&
         Contains(header.file, '.') && cursor.TakeName(":", field) &&
         cursor.TakeNumber(header.line) && cursor.Take("]");
}

bool TakeEspHomeForm(LineCursor& cursor, LineHeader& header) {
  if (!cursor.Take("[")) return false;
  header.device = LogDevice::kEsp32;
  LocalTime time;
  if (cursor.TakeClock(time)) {
    cursor.TakeFraction(time.micros);
    if (!cursor.Take("][")) return false;
  }
  std::string_view place;
  // "C" prints the configuration.
  if (!cursor.TakeSeverity("CVDIWE", header.severity) || !cursor.Take("][") ||
      !cursor.TakeName("]", place))
    return false;
  header.logger = SplitOnce(place, ':').first;
  return cursor.Take(":") && cursor.TakeGap();
}

bool TakeZephyrForm(LineCursor& cursor, LineHeader& header) {
  std::string_view field;
  if (!cursor.Take("[") || !cursor.TakeName("] <", field) ||
      !HasOnly(field, "0123456789:., ") || !cursor.TakeName("> ", field))
    return false;
  header.severity = SeverityOfLevelField(field).value_or(Severity::kUnknown);
  return header.severity != Severity::kUnknown &&
         cursor.TakeName(":", header.logger) && cursor.TakeGap();
}

bool TakeFlutterForm(LineCursor& cursor, LineHeader& header) {
  return cursor.Take("[") && TakeLevelWord(cursor, ":", header) &&
         cursor.TakeName("(", header.file) && cursor.TakeNumber(header.line) &&
         cursor.Take(")]") && cursor.TakeGap();
}

bool TakeUltralyticsForm(LineCursor& cursor, LineHeader& header) {
  return TakeLevelWord(cursor, " ", header) &&
         (cursor.Take("\u26a0\ufe0f ") || cursor.Take("\u274c "));
}

}  // namespace toco_log
