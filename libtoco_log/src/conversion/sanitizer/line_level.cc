#include "libtoco_log/src/conversion/sanitizer/line_level.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "absl/strings/ascii.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

constexpr auto kLevelWords =
    std::to_array<std::pair<std::string_view, LineLevel>>({
        {"VERBOSE", LineLevel::kInfo},
        {"DEBUG", LineLevel::kInfo},
        {"INFO", LineLevel::kInfo},
        {"WARNING", LineLevel::kWarning},
        {"WARN", LineLevel::kWarning},
        {"ERROR", LineLevel::kError},
        {"SEVERE", LineLevel::kError},
        {"CRITICAL", LineLevel::kError},
        {"FATAL", LineLevel::kError},
    });

constexpr auto kRuntimeTags = std::to_array<std::string_view>(
    {"tflite", "litert", "native", "AndroidRuntime"});

LineLevel LevelOfLetter(char letter) {
  if (letter == 'E' || letter == 'F') return LineLevel::kError;
  if (letter == 'W') return LineLevel::kWarning;
  return letter == 'I' || letter == 'D' || letter == 'V' ? LineLevel::kInfo
                                                         : LineLevel::kNone;
}

bool StartsWithDigits(std::string_view text, std::string_view pattern) {
  return MatchesDigits(text.substr(0, pattern.size()), pattern);
}

bool StartsWithRuntimeTag(std::string_view text) {
  return std::ranges::any_of(kRuntimeTags, [&](std::string_view tag) {
    std::string_view after = text;
    return TakePrefix(tag, after) &&
           (after.empty() || Contains(" :(", after.front()));
  });
}

// Android Studio writes "date time process-thread tag package level".
bool IsStudioRuntimeLine(std::string_view before) {
  const size_t clock = before.find('.');
  if (clock == std::string_view::npos) return false;
  return StartsWithRuntimeTag(TrimFront(before.substr(clock), ".0123456789- "));
}

// Whether a level's letter stands between these two as part of a header.
bool IsHeaderLetter(std::string_view before, std::string_view after) {
  // glog, with and without the year.
  if (StartsWithDigits(after, "#### ##:") ||
      StartsWithDigits(after, "######## ##:")) {
    return true;
  }
  if (TakePrefix("/", after)) return StartsWithRuntimeTag(after);
  if (!TakePrefix(" ", after)) return false;
  // TensorFlow's source file, or a tag.
  const std::string_view word = SplitOnce(after, ' ').first;
  return (word.ends_with(']') && Contains(word, ':')) ||
         StartsWithRuntimeTag(word) || IsStudioRuntimeLine(before);
}

LineLevel LevelOfWord(std::string_view before, std::string_view text) {
  for (const auto& [word, level] : kLevelWords) {
    std::string_view after = text;
    if (!TakePrefix(word, after) || !IsLinePrefix(before)) continue;
    if (after.starts_with(']') || after.starts_with(' ')) return level;
    // The form "ERROR:" is a mark wherever it stands.
    if (after.starts_with(':') && word != "ERROR") return level;
  }
  return LineLevel::kNone;
}

}  // namespace

LineLevel ReadLineLevel(std::string_view text) {
  constexpr size_t kFarthestLevel = 128;
  constexpr size_t kLongestHeader = 256;
  const std::string_view line =
      SplitOnce(text.substr(0, kLongestHeader), '\n').first;
  const size_t end = std::min(line.size(), kFarthestLevel);
  for (size_t place = 0; place < end; ++place) {
    if (line[place] < 'C' || line[place] > 'W') continue;
    const std::string_view before = line.substr(0, place);
    if (!before.empty() && !Contains(" \t[", before.back())) continue;
    const std::string_view after = line.substr(place + 1);
    if (after.empty() || absl::ascii_islower(after.front())) continue;
    LineLevel level = LineLevel::kNone;
    if (absl::ascii_isupper(after.front())) {
      level = LevelOfWord(before, line.substr(place));
    } else if (IsHeaderLetter(before, after)) {
      level = LevelOfLetter(line[place]);
    }
    if (level != LineLevel::kNone) return level;
  }
  return LineLevel::kNone;
}

bool IsLinePrefix(std::string_view before) {
  before = TrimBlanks(before);
  if (before.empty() || !absl::ascii_isalpha(before.back())) return true;
  // A level's letter, or the Z that ends a time.
  return absl::ascii_isupper(before.back()) &&
         (before.size() == 1 || !absl::ascii_isalpha(before.end()[-2]));
}

}  // namespace toco_log
