#ifndef LIBTOCO_LOG_SRC_BASE_SUGGEST_H_
#define LIBTOCO_LOG_SRC_BASE_SUGGEST_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace toco_log {

// How many letters have to be added, removed, changed or swapped with the next.
size_t EditDistance(std::string_view from, std::string_view to);

// " (did you mean 'show'?)" if one of `known` is within a small edit distance
// of `word`, else "".
std::string Suggest(std::string_view word, std::span<const std::string> known);

// Suggests the nearest key of a config file, or else lists all `keys`.
std::string SuggestKey(std::string_view key, std::span<const std::string> keys);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_BASE_SUGGEST_H_
