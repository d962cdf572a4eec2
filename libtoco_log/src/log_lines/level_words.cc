#include "libtoco_log/src/log_lines/level_words.h"

#include <algorithm>
#include <array>
#include <span>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/log_lines/line_cursor.h"

namespace toco_log {
namespace {

struct LevelWord {
  std::string_view word;
  Severity severity;
};

constexpr auto kLevelWords = std::to_array<LevelWord>({
    {"info", Severity::kInfo},
    {"warning", Severity::kWarning},
    {"warn", Severity::kWarning},
    {"error", Severity::kError},
    {"debug", Severity::kInfo},
    {"verbose", Severity::kInfo},
    {"trace", Severity::kInfo},
    {"severe", Severity::kError},
    {"critical", Severity::kFatal},
    {"fatal", Severity::kFatal},
});

// Too short or too common to mark a header by themselves.
constexpr auto kOtherLevelWords = std::to_array<LevelWord>({
    {"v", Severity::kInfo},      {"d", Severity::kInfo},
    {"i", Severity::kInfo},      {"w", Severity::kWarning},
    {"e", Severity::kError},     {"f", Severity::kFatal},
    {"c", Severity::kFatal},     {"a", Severity::kFatal},
    {"trc", Severity::kInfo},    {"dbg", Severity::kInfo},
    {"inf", Severity::kInfo},    {"wrn", Severity::kWarning},
    {"err", Severity::kError},   {"ftl", Severity::kFatal},
    {"notice", Severity::kInfo}, {"crit", Severity::kFatal},
    {"alert", Severity::kFatal}, {"emerg", Severity::kFatal},
    {"panic", Severity::kFatal}, {"10", Severity::kInfo},
    {"20", Severity::kInfo},     {"30", Severity::kWarning},
    {"40", Severity::kError},    {"50", Severity::kFatal},
});

std::optional<Severity> FindLevelWord(std::span<const LevelWord> rows,
                                      std::string_view word) {
  const auto to_lower = [](char byte) {
    return IsUpper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
  };
  for (const LevelWord& row : rows) {
    if (std::ranges::equal(word, row.word, {}, to_lower)) return row.severity;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Severity> SeverityOfWord(std::string_view word) {
  return FindLevelWord(kLevelWords, TrimBlanks(word));
}

std::optional<Severity> SeverityOfLevelField(std::string_view field) {
  if (const std::optional<Severity> severity = SeverityOfWord(field))
    return severity;
  return FindLevelWord(kOtherLevelWords, TrimBlanks(field));
}

}  // namespace toco_log
