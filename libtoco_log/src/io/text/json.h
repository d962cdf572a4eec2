// This folder reads lines, writes JSON, and escapes text for markup.

#ifndef LIBTOCO_LOG_SRC_IO_TEXT_JSON_H_
#define LIBTOCO_LOG_SRC_IO_TEXT_JSON_H_

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <utility>

namespace toco_log {

using Json = nlohmann::json;
// For output: an object keeps its keys in the order that they were added.
using OrderedJson = nlohmann::ordered_json;

// A whole number is written without ".0". As in protobuf's JSON, NaN and the
// infinities are strings.
OrderedJson JsonNumber(double number);

// `value`, or null if it has none.
template <typename T>
OrderedJson OrNull(const std::optional<T>& value) {
  return value ? OrderedJson(*value) : OrderedJson();
}

// `value` on one line. Invalid bytes in a string value are spelled \xNN.
std::string JsonText(OrderedJson value);

// JsonText and a line end.
inline std::string JsonLine(OrderedJson value) {
  return JsonText(std::move(value)) + '\n';
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_TEXT_JSON_H_
