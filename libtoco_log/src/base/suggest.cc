#include "libtoco_log/src/base/suggest.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

#include "libtoco_log/src/base/strings.h"

namespace toco_log {

size_t EditDistance(std::string_view from, std::string_view to) {
  // The last three rows of the table of distances between prefixes.
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<size_t> last = row;
  std::vector<size_t> before_last = row;
  for (size_t line = 1; line <= from.size(); ++line) {
    before_last.swap(last);
    last.swap(row);
    row[0] = line;
    for (size_t column = 1; column <= to.size(); ++column) {
      const size_t change = from[line - 1] == to[column - 1] ? 0 : 1;
      row[column] = std::min(
          {last[column - 1] + change, last[column] + 1, row[column - 1] + 1});
      if (line > 1 && column > 1 && from[line - 1] == to[column - 2] &&
          from[line - 2] == to[column - 1])
        row[column] = std::min(row[column], before_last[column - 2] + 1);
    }
  }
  return row.back();
}

std::string Suggest(std::string_view word, std::span<const std::string> known) {
  constexpr size_t kMaxDistance = 2;
  size_t best = kMaxDistance + 1;
  std::string hint;
  for (const std::string& candidate : known) {
    const size_t distance = EditDistance(word, candidate);
    if (distance < best) {
      best = distance;
      hint = " (did you mean '" + candidate + "'?)";
    }
  }
  return hint;
}

std::string SuggestKey(std::string_view key,
                       std::span<const std::string> keys) {
  const std::string hint = Suggest(key, keys);
  return hint.empty() ? "; the keys are: " + Join(keys, ", ") : hint;
}

}  // namespace toco_log
