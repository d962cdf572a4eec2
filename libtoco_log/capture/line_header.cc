#include "libtoco_log/capture/line_header.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <system_error>
#include <utility>

namespace toco_log {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
// Bounds the search for the end of a name, so that no line takes quadratic
// time.
constexpr size_t kMaxNameBytes = 1024;

constexpr bool IsDigit(char byte) { return byte >= '0' && byte <= '9'; }

// Each method takes something off the front of a line, and says if it was
// there.
struct Cursor {
  bool Take(std::string_view literal) {
    if (!rest.starts_with(literal)) return false;
    rest.remove_prefix(literal.size());
    return true;
  }

  bool TakeBlanks() {
    const size_t before = rest.size();
    while (rest.starts_with(' ') && before - rest.size() < 32)
      rest.remove_prefix(1);
    return rest.size() < before;
  }

  // Exactly `count` digits.
  bool TakeDigits(size_t count, int& number) {
    if (rest.size() < count) return false;
    number = 0;
    for (const char byte : rest.substr(0, count)) {
      if (!IsDigit(byte)) return false;
      number = (number * 10) + (byte - '0');
    }
    rest.remove_prefix(count);
    return true;
  }

  template <typename Number>
  bool TakeNumber(std::optional<Number>& number) {
    const std::string_view digits = rest.substr(0, 21);
    Number value = 0;
    const auto [stop, error] =
        std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc()) return false;
    number = value;
    rest.remove_prefix(stop - digits.begin());
    return true;
  }

  // ".014316", or with other numbers of digits.
  bool TakeFraction(int& micros) {
    if (!Take(".")) return false;
    micros = 0;
    int unit = 100'000;
    for (int count = 0; count < 9 && !rest.empty() && IsDigit(rest.front());
         ++count, unit /= 10, rest.remove_prefix(1)) {
      micros += (rest.front() - '0') * unit;
    }
    return true;
  }

  // "15:50:24".
  bool TakeClock(LocalTime& time) {
    return TakeDigits(2, time.hour) && Take(":") &&
           TakeDigits(2, time.minute) && Take(":") &&
           TakeDigits(2, time.second);
  }

  bool TakeSeverity(std::string_view letters, Severity& severity) {
    if (rest.empty() ||
        std::ranges::find(letters, rest.front()) == letters.end())
      return false;
    switch (rest.front()) {
      case 'W':
        severity = Severity::kWarning;
        break;
      case 'E':
        severity = Severity::kError;
        break;
      case 'F':
      case 'A':
        severity = Severity::kFatal;
        break;
      default:
        severity = Severity::kInfo;
    }
    rest.remove_prefix(1);
    return true;
  }

  // "path/x.cc:60] ", which may hold blanks, brackets and a drive letter.
  bool TakeSource(LineHeader& header) {
    const std::string_view near = rest.substr(0, kMaxNameBytes);
    for (size_t end = near.find(']'); end != kNowhere;
         end = near.find(']', end + 1)) {
      size_t digits = end;
      while (digits > 0 && IsDigit(near[digits - 1])) --digits;
      if (digits < 2 || near[digits - 1] != ':' ||
          (end + 1 < rest.size() && rest[end + 1] != ' '))
        continue;
      if (!Cursor{near.substr(digits)}.TakeNumber(header.line)) continue;
      header.file = near.substr(0, digits - 1);
      rest.remove_prefix(std::min(end + 2, rest.size()));
      return true;
    }
    return false;
  }

  // Up to the next `end`, which it takes too.
  bool TakeName(char end, std::string_view& name) {
    const size_t size = rest.substr(0, kMaxNameBytes).find(end);
    if (size == kNowhere) return false;
    name = rest.substr(0, size);
    rest.remove_prefix(size + 1);
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    return true;
  }

  // The blank before a message, which an empty one may have lost.
  bool TakeGap() { return rest.empty() || Take(" "); }

  std::string_view rest;
};

constexpr std::string_view kNativeLetters = "IWEF";
constexpr std::string_view kLogcatLetters = "VDIWEFA";

// "2021-03-29 15:50:24.014316: W   12345 x.cc:60] ", with or without the
// thread.
bool TakeTensorFlowForm(Cursor& cursor, LineHeader& header) {
  LocalTime& time = header.local_time.emplace();
  if (!(cursor.TakeDigits(4, time.year) && cursor.Take("-") &&
        cursor.TakeDigits(2, time.month) && cursor.Take("-") &&
        cursor.TakeDigits(2, time.day) && cursor.Take(" ") &&
        cursor.TakeClock(time) && cursor.TakeFraction(time.micros) &&
        cursor.Take(": ") &&
        cursor.TakeSeverity(kNativeLetters, header.severity) &&
        cursor.TakeBlanks())) {
    return false;
  }
  if (Cursor after = cursor;
      after.TakeNumber(header.thread) && after.Take(" ")) {
    cursor = after;
  } else {
    header.thread.reset();
  }
  return cursor.TakeSource(header);
}

// "05-31 10:38:42.607 22206 22206 E tflite  : ", or a time before the brief
// form.
bool TakeLogcatForm(Cursor& cursor, LineHeader& header) {
  if (LocalTime time; cursor.TakeDigits(2, time.month)) {
    if (!(cursor.Take("-") && cursor.TakeDigits(2, time.day) &&
          cursor.Take(" ") && cursor.TakeClock(time) &&
          cursor.TakeFraction(time.micros) && cursor.TakeBlanks()))
      return false;
    header.local_time = time;
  }
  std::optional<uint64_t> process;
  if (header.local_time && cursor.TakeNumber(process)) {
    return cursor.TakeBlanks() && cursor.TakeNumber(header.thread) &&
           cursor.Take(" ") &&
           cursor.TakeSeverity(kLogcatLetters, header.severity) &&
           cursor.Take(" ") && cursor.TakeName(':', header.logger) &&
           cursor.TakeGap();
  }
  // "E/tflite  ( 2267): "
  if (!(cursor.TakeSeverity(kLogcatLetters, header.severity) &&
        cursor.Take("/") && cursor.TakeName('(', header.logger)))
    return false;
  cursor.TakeBlanks();
  return header.logger.find(' ') == kNowhere && cursor.TakeNumber(process) &&
         cursor.Take("):") && cursor.TakeGap();
}

// "W1225 10:00:00.123456    1234 x.cc:12] ", with a year, or with Unix time.
bool TakeGlogForm(Cursor& cursor, LineHeader& header) {
  LocalTime time;
  if (!cursor.TakeSeverity(kNativeLetters, header.severity)) return false;
  if (cursor.Take("0000 00:00:")) {
    constexpr uint64_t kYear9999 = 253'370'764'800;
    std::optional<uint64_t> seconds;
    if (!cursor.TakeNumber(seconds) || !cursor.TakeFraction(time.micros))
      return false;
    if (*seconds < kYear9999)
      header.unix_micros =
          (static_cast<int64_t>(*seconds) * kMicrosPerSecond) + time.micros;
  } else {
    if (cursor.rest.size() > 4 && cursor.rest[4] != ' ' &&
        !cursor.TakeDigits(4, time.year))
      return false;
    if (!(cursor.TakeDigits(2, time.month) && cursor.TakeDigits(2, time.day) &&
          cursor.Take(" ") && cursor.TakeClock(time) &&
          cursor.TakeFraction(time.micros)))
      return false;
    header.local_time = time;
  }
  return cursor.TakeBlanks() && cursor.TakeNumber(header.thread) &&
         cursor.Take(" ") && cursor.TakeSource(header);
}

// "I path/x.cc:40] ". A sentence may start so too, but names no source file.
bool TakeEarlyForm(Cursor& cursor, LineHeader& header) {
  return cursor.TakeSeverity(kNativeLetters, header.severity) &&
         cursor.Take(" ") && cursor.TakeSource(header) &&
         header.file.find('.') != kNowhere;
}

// LiteRT's "ERROR: " and "ERROR: [x.cc:36] ", and Python's "WARNING:absl:".
bool TakeWordForm(Cursor& cursor, LineHeader& header) {
  using enum Severity;
  static constexpr auto kWords =
      std::to_array<std::pair<std::string_view, Severity>>(
          {{"INFO:", kInfo},
           {"WARNING:", kWarning},
           {"ERROR:", kError},
           {"VERBOSE:", kInfo},
           {"DEBUG:", kInfo},
           {"FATAL:", kFatal},
           {"CRITICAL:", kFatal}});
  const auto* word = std::ranges::find_if(
      kWords, [&](const auto& row) { return cursor.Take(row.first); });
  if (word == kWords.end()) return false;
  header.severity = word->second;
  if (!cursor.TakeGap()) {
    return cursor.TakeName(':', header.logger) && !header.logger.empty() &&
           header.logger.find(' ') == kNowhere;
  }
  Cursor after = cursor;
  if (LineHeader source; after.Take("[") && after.TakeSource(source) &&
                         source.file.find('.') != kNowhere &&
                         source.file.find(']') == kNowhere) {
    header.file = source.file;
    header.line = source.line;
    cursor = after;
  }
  return true;
}

using Form = bool (*)(Cursor&, LineHeader&);

std::optional<LineHeader> ParseForm(Form form, std::string_view line) {
  Cursor cursor = {line};
  std::optional<LineHeader> header(std::in_place);
  if (form(cursor, *header)) {
    header->message = cursor.rest;
  } else {
    header.reset();
  }
  return header;
}

// The one form that a line with these first bytes could have, if any.
Form GuessForm(std::string_view line) {
  if (line.size() < 5) return nullptr;
  if (IsDigit(line[0]))
    return line[2] == '-' ? TakeLogcatForm : TakeTensorFlowForm;
  if (line[0] < 'A' || line[0] > 'W') return nullptr;
  if (IsDigit(line[1])) return TakeGlogForm;
  if (line[1] == ' ') return TakeEarlyForm;
  if (line[1] == '/') return TakeLogcatForm;
  return line[1] >= 'A' && line[1] <= 'Z' ? TakeWordForm : nullptr;
}

bool LooksLikeBar(std::string_view text) {
  return std::ranges::any_of(
      std::to_array<std::string_view>(
          {"%|", "it/s", "s/it", "[=", "[>", "[..", "ETA: ", "s/step", "━"}),
      [&](std::string_view mark) { return text.find(mark) != kNowhere; });
}

}  // namespace

std::optional<LineHeader> ParseLineHeader(std::string_view line) {
  const Form form = GuessForm(line);
  return form == nullptr ? std::nullopt : ParseForm(form, line);
}

std::optional<size_t> FindInnerHeader(std::string_view line) {
  // Each form has a colon soon after its start, and most lines have none.
  constexpr size_t kFarthestColon = 13;
  std::optional<bool> is_bar;
  size_t start = 1;
  for (size_t colon = line.find(':'); colon != kNowhere;
       colon = line.find(':', colon + 1)) {
    for (start = std::max(start, colon - std::min(colon, kFarthestColon));
         start < colon; ++start) {
      const Form form = GuessForm(line.substr(start));
      if (form != TakeTensorFlowForm && form != TakeGlogForm &&
          form != TakeWordForm)
        continue;
      // One in quotes is only talked about.
      if (line[start - 1] == '"' || line[start - 1] == '\'' ||
          !ParseForm(form, line.substr(start)))
        continue;
      if (form != TakeWordForm) return start;
      // A bare word is too common in other text.
      if (!is_bar) is_bar = LooksLikeBar(line.substr(0, start));
      if (*is_bar) return start;
    }
  }
  return std::nullopt;
}

std::string_view LauncherPrefix(std::string_view line) {
  constexpr size_t kMaxBytes = 120;
  Cursor cursor = {line.substr(0, kMaxBytes)};
  std::string_view name;
  if (cursor.Take("(")) {
    if (!cursor.TakeName(')', name) || !cursor.Take(" ")) return "";
  } else if (cursor.Take("[")) {
    if (!cursor.TakeName(']', name)) return "";
    const bool has_colon = cursor.Take("<stderr>:") || cursor.Take(":");
    if (!cursor.Take(" ") && !has_colon) return "";
  } else {
    if (!cursor.TakeName(' ', name) || name.empty()) return "";
    cursor.TakeBlanks();
    if (!cursor.Take("| ")) return "";
  }
  return line.substr(0, cursor.rest.data() - line.data());
}

}  // namespace toco_log
