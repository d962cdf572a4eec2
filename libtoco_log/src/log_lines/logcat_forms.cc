#include "libtoco_log/src/log_lines/logcat_forms.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

constexpr std::string_view kLogcatLetters = "VDIWEFA";

// "05-31 10:38:42.607 ", perhaps with a year.
bool TakeLogcatTime(LineCursor& cursor, LineHeader& header) {
  LocalTime& time = header.local_time.emplace();
  if (cursor.rest.substr(0, 3).find('-') == kNotFound &&
      !(cursor.TakeDigits(4, time.year) && cursor.Take("-")))
    return false;
  return cursor.TakeDigits(2, time.month) && cursor.Take("-") &&
         cursor.TakeDigits(2, time.day) && cursor.Take(" ") &&
         cursor.TakeClock(time) && cursor.TakeFraction(time.micros) &&
         (cursor.Take(": ") || cursor.TakeBlanks());
}

// "tflite  : ". A tag may have a colon of its own, as in "CameraX:Foo".
bool TakeTag(LineCursor& cursor, LineHeader& header) {
  if (cursor.TakeName(": ", header.logger)) return true;
  return cursor.TakeName(":", header.logger) && cursor.rest.empty();
}

// "E/tflite: ". Prose such as "I/O: " is told by its one-letter tag.
bool TakeLevelAndTag(LineCursor& cursor, LineHeader& header) {
  return cursor.TakeSeverity(kLogcatLetters, header.severity) &&
         cursor.Take("/") && cursor.TakeName(": ", header.logger) &&
         header.logger.find_first_of(" -") > 1 && header.logger.size() > 1;
}

// "E  ", the column before the message.
bool TakeLevelColumn(LineCursor& cursor, LineHeader& header) {
  LineCursor after = cursor;
  if (!after.TakeSeverity(kLogcatLetters, header.severity) || !after.TakeGap())
    return false;
  after.Take(" ");
  cursor = after;
  return true;
}

// "tflite     com.example.app     E  ". A tag may hold blanks, and a repeated
// one may be left out.
bool TakeStudioColumns(LineCursor& cursor, LineHeader& header) {
  constexpr int kMaxWords = 8;
  const auto* const start = cursor.rest.begin();
  for (int words = 0; words < kMaxWords; ++words) {
    // The last word before the level is the package, unless that is left out.
    header.logger = TrimBlanks({start, cursor.rest.begin()});
    std::string_view word;
    if (!cursor.TakeName(" ", word)) return false;
    if (words == 0 && !Contains(word, '.')) header.logger = word;
    cursor.TakeBlanks(kMaxNameBytes);
    if (TakeLevelColumn(cursor, header)) return true;
  }
  return false;
}

// All of an Android Studio header but its optional source.
bool TakeStudioFields(LineCursor& cursor, LineHeader& header) {
  if (cursor.rest.substr(0, 3).ends_with(':')) {
    // A clock without a date. In the compact view, only the level follows.
    LocalTime time;
    if (!cursor.TakeClock(time) || !cursor.TakeFraction(time.micros))
      return false;
    if (cursor.Take("  ")) return TakeLevelColumn(cursor, header);
    if (!cursor.Take(" ")) return false;
  } else if (IsDigit(cursor.rest.front()) && !TakeLogcatTime(cursor, header)) {
    return false;
  }
  std::optional<uint64_t> process;
  if (!cursor.TakeNumber(process))
    return TakeLevelAndTag(cursor, header) && !Contains(header.logger, ' ');
  if (!cursor.Take("-") || !cursor.TakeNumber(header.thread)) return false;
  if (std::string_view package; cursor.Take("/"))
    return cursor.TakeName(" ", package) && TakeLevelAndTag(cursor, header);
  return cursor.TakeBlanks(kMaxNameBytes) && TakeStudioColumns(cursor, header);
}

}  // namespace

bool TakeLogcatForm(LineCursor& cursor, LineHeader& header) {
  if (IsDigit(cursor.rest.front()) && !TakeLogcatTime(cursor, header))
    return false;
  std::optional<uint64_t> process;
  if (cursor.TakeNumber(process)) {
    // The thread is the last number. A user's may stand before the process.
    if (!cursor.TakeBlanks() || !cursor.TakeNumber(header.thread) ||
        !cursor.TakeBlanks())
      return false;
    if (LineCursor after = cursor;
        after.TakeNumber(process) && after.Take(" ")) {
      header.thread = process;
      cursor = after;
    }
    return cursor.TakeSeverity(kLogcatLetters, header.severity) &&
           cursor.Take(" ") && TakeTag(cursor, header);
  }
  // A bug report's layout has no process.
  if (header.local_time && cursor.rest.substr(0, 2).ends_with(' '))
    return cursor.TakeSeverity(kLogcatLetters, header.severity) &&
           cursor.Take(" ") && TakeTag(cursor, header) &&
           !Contains(header.logger, ' ');
  if (!(cursor.TakeSeverity(kLogcatLetters, header.severity) &&
        cursor.Take("/") && cursor.TakeName("(", header.logger)))
    return false;
  cursor.TakeBlanks();
  return !Contains(header.logger, ' ') && cursor.TakeNumber(process) &&
         cursor.Take("):") && cursor.TakeGap();
}

bool TakeAndroidStudioForm(LineCursor& cursor, LineHeader& header) {
  if (!TakeStudioFields(cursor, header)) return false;
  cursor.TakeBracketedSource(header);
  return true;
}

}  // namespace toco_log
