#include "libtoco_log/src/audit/checks/op_spelling.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/suggest.h"
#include "libtoco_log/src/device/litert/litert_kernels.h"
#include "libtoco_log/src/device/micro/micro_kernels.h"
#include "libtoco_log/src/model/exposure/exposure.h"
#include "libtoco_log/src/model/ops/op_definition.h"
#include "libtoco_log/src/model/ops/op_globs.h"
#include "libtoco_log/src/model/ops/op_tables.h"

namespace toco_log {
namespace {

// Built-ins come first, so that they are suggested first.
std::vector<std::string_view> KnownOpNames() {
  std::vector<std::string_view> names = BuiltinOpNames();
  for (const auto& more :
       {MicroOpNames(), LiteRtOpNames(), TensorFlowOpNames()})
    names.insert(names.end(), more.begin(), more.end());
  names.push_back(kKerasLambdaOp);
  return names;
}

// Upper case, with no separators or quotes.
std::string LettersOf(std::string_view name) {
  std::string letters = absl::AsciiStrToUpper(std::string(name));
  std::erase_if(letters, [](char letter) {
    return Contains(std::string_view("_- \"'"), letter);
  });
  return letters;
}

bool MatchesAny(const std::string& glob,
                const std::vector<std::string_view>& names) {
  const std::vector<std::string> globs = {glob};
  return std::ranges::any_of(names, [&](std::string_view name) {
    return MatchOp(globs, std::string(name), OpKind::kSelect).has_value();
  });
}

std::optional<std::string> FindNearName(
    std::string_view word, const std::vector<std::string_view>& names,
    size_t max_edits) {
  const std::string letters = LettersOf(word);
  for (size_t edits = 0; edits <= max_edits; ++edits) {
    for (const std::string_view name : names) {
      const std::string other = LettersOf(name);
      if (other.size() <= letters.size() + edits &&
          letters.size() <= other.size() + edits &&
          EditDistance(letters, other) == edits)
        return std::string(name);
    }
  }
  return std::nullopt;
}

// Looks for a slip in a glob with a wildcard. The glob may well be meant for
// custom ops, so only letter case and separators count as slips.
std::optional<std::string> FindNearPattern(
    std::string_view glob, const std::vector<std::string_view>& names) {
  std::string upper = absl::AsciiStrToUpper(std::string(glob));
  const bool is_like_builtin =
      std::ranges::none_of(glob, absl::ascii_isupper) || Contains(glob, '_');
  if (is_like_builtin && MatchesAny(upper, BuiltinOpNames())) return upper;
  const std::string_view stem = glob.substr(0, glob.size() - 1);
  if (!glob.ends_with('*') || LettersOf(stem) == "CUSTOM") return std::nullopt;
  if (LettersOf(stem) == LettersOf(kSelectOpPrefix))
    return std::string(kSelectOpPrefix) + '*';
  const auto name = FindNearName(stem, names, 0);
  return name ? std::optional(*name + '*') : std::nullopt;
}

std::optional<std::string> FindNearGlob(
    std::string_view glob, const std::vector<std::string_view>& names) {
  if (glob.find_first_of("*?") != std::string_view::npos)
    return FindNearPattern(glob, names);
  // The converter's messages spell ops with the prefix "tfl." or "tf.".
  if (TakePrefix("tfl.", glob)) return FindNearName(glob, BuiltinOpNames(), 0);
  if (TakePrefix("tf.", glob))
    return FindNearName(glob, TensorFlowOpNames(), 0);
  // Any short name is one edit from some op.
  constexpr size_t kMinLengthForTypos = 4;
  if (auto name =
          FindNearName(glob, names, glob.size() < kMinLengthForTypos ? 0 : 1))
    return name;
  const size_t prefix_size = kSelectOpPrefix.size();
  if (LettersOf(glob.substr(0, prefix_size)) != LettersOf(kSelectOpPrefix))
    return std::nullopt;
  const auto name =
      FindNearName(glob.substr(prefix_size), TensorFlowOpNames(), 1);
  return name ? std::optional(std::string(kSelectOpPrefix) + *name)
              : std::nullopt;
}

absl::Status MisspelledError(std::string_view glob, std::string_view right) {
  return InvalidError(
      "'{}' matches no known op (did you mean '{}'?); for a custom op of that "
      "name, write '[{}]{}'",
      glob, right, glob.front(), glob.substr(1));
}

}  // namespace

absl::Status CheckOpSpelling(std::string_view glob) {
  if (glob.empty() || Contains(glob, '[')) return absl::OkStatus();
  const std::vector<std::string_view> names = KnownOpNames();
  if (MatchesAny(std::string(glob), names)) return absl::OkStatus();
  if (const auto right = FindNearGlob(glob, names))
    return MisspelledError(glob, *right);
  // Two names that lack their comma.
  const std::string spaced = absl::StrReplaceAll(
      std::string(glob),
      {{"\n", " "}, {"\r", " "}, {"\t", " "}, {";", " "}, {"|", " "}});
  const std::vector<std::string_view> words = Split(spaced, ' ');
  if (words.size() > 1 && MatchesAny(std::string(words.front()), names))
    return MisspelledError(glob, Join(words, ","));
  return absl::OkStatus();
}

absl::Status CheckAllowedOpSpelling(std::string_view glob) {
  if (std::ranges::any_of(glob, absl::ascii_isupper) &&
      std::ranges::any_of(glob, absl::ascii_islower))
    return absl::OkStatus();
  const auto right = FindNearName(glob, BuiltinOpNames(), 0);
  if (!right || *right == glob || IsTensorFlowOp(glob)) return absl::OkStatus();
  return MisspelledError(glob, *right);
}

}  // namespace toco_log
