#include "libtoco_log/src/capture/filter/regex.h"

#include <re2/re2.h>

#include <cstddef>

#include "libtoco_log/base/status.h"

namespace toco_log {
namespace {

// Debian's RE2 knows a named group only as "(?P<name>", not as "(?<name>".
std::string WithPythonGroupNames(std::string pattern) {
  for (size_t place = 0; place < pattern.size(); ++place) {
    if (pattern[place] == '\\') {
      ++place;
    } else if (pattern.compare(place, 3, "(?<") == 0 &&
               pattern[place + 3] != '=' && pattern[place + 3] != '!') {
      pattern.insert(place + 2, "P");
    }
  }
  return pattern;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const re2::RE2>> CompileRegex(
    std::string_view key, const std::string& pattern) {
  if (pattern.empty())
    return InvalidError("{}: an empty pattern would match every line", key);
  auto regex = std::make_shared<const RE2>(pattern, RE2::Quiet);
  if (!regex->ok())
    regex =
        std::make_shared<const RE2>(WithPythonGroupNames(pattern), RE2::Quiet);
  if (regex->ok()) return regex;
  return InvalidError("{}: '{}' is not a regular expression: {}", key, pattern,
                      regex->error());
}

}  // namespace toco_log
