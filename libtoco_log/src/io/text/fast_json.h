// Writes JSON without building a tree. Only for the rows that
// tests/bench/time_json.cc measures, for results whose tree would take too much
// memory, and for the rows of HTML tables. All other JSON uses json.h or
// protobuf.

#ifndef LIBTOCO_LOG_SRC_IO_TEXT_FAST_JSON_H_
#define LIBTOCO_LOG_SRC_IO_TEXT_FAST_JSON_H_

#include <string>
#include <string_view>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/text/buffered_appender.h"

namespace toco_log {

// Appends `text` in quotes, made valid UTF-8. "<" is escaped too.
void AppendJsonString(std::string_view text, std::string& json);
void AppendJsonString(std::string_view text, BufferedAppender& json);

// Appends an array, calling `append` for each of `items`.
void AppendJsonList(const auto& items, std::string& json, const auto& append) {
  json += '[';
  for (const auto& item : items) {
    if (json.back() != '[') json += ',';
    append(item);
  }
  json += ']';
}

// Appends one object to `json`, and closes it when destroyed.
class JsonObjectWriter {
 public:
  explicit JsonObjectWriter(std::string& json) : json_(json) { json_ += '{'; }
  JsonObjectWriter(const JsonObjectWriter&) = delete;
  JsonObjectWriter& operator=(const JsonObjectWriter&) = delete;
  ~JsonObjectWriter() { json_ += '}'; }

  // Starts a field; the caller appends its value. `key` is not escaped.
  std::string& Key(std::string_view key) {
    if (json_.back() != '{') json_ += ',';
    return ((json_ += '"') += key) += "\":";
  }

  // Starts a field whose key comes from an input.
  std::string& EscapedKey(std::string_view key) {
    if (json_.back() != '{') json_ += ',';
    AppendJsonString(key, json_);
    return json_ += ':';
  }

  void Text(std::string_view key, std::string_view value) {
    AppendJsonString(value, Key(key));
  }

  void Number(std::string_view key, auto value) {
    AppendInteger(value, Key(key));
  }

  // Writes an array, calling `append` for each of `items`.
  void List(std::string_view key, const auto& items, const auto& append) {
    AppendJsonList(items, Key(key), append);
  }

 private:
  std::string& json_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_TEXT_FAST_JSON_H_
