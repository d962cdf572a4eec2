// Writing JSON piece by piece, where a tree of values would be too slow.

#ifndef LIBTOCO_LOG_IO_JSON_TEXT_H_
#define LIBTOCO_LOG_IO_JSON_TEXT_H_

#include <string>
#include <string_view>

namespace toco_log {

// Appends `text` in quotes, made valid UTF-8. It has no "<", so it cannot end
// the HTML script element that holds it.
void AppendJsonString(std::string_view text, std::string& json);

// The same as a string of its own.
std::string JsonString(std::string_view text);

// The shortest text that reads back the same. As in protobuf's JSON, NaN and
// the infinities are strings.
std::string JsonNumber(double number);

// Appends `items` between `brackets`, such as "[]", with `append(item)` for
// each.
template <typename Items, typename Append>
void AppendJsonList(std::string_view brackets, const Items& items,
                    std::string& json, const Append& append) {
  json += brackets.front();
  for (bool first = true; const auto& item : items) {
    if (!first) json += ',';
    first = false;
    append(item);
  }
  json += brackets.back();
}

// Appends an array of strings.
template <typename Items>
void AppendJsonStrings(const Items& items, std::string& json) {
  AppendJsonList("[]", items, json,
                 [&](std::string_view item) { AppendJsonString(item, json); });
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_JSON_TEXT_H_
