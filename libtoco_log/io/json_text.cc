#include "libtoco_log/io/json_text.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "libtoco_log/io/utf8.h"

namespace toco_log {

void AppendJsonString(std::string_view text, std::string& json) {
  const auto is_special = [](char byte) {
    return static_cast<uint8_t>(byte) < ' ' || byte == '"' || byte == '\\' ||
           byte == '<' || byte == '\x7f';
  };
  std::string valid;
  if (!IsValidUtf8(text)) text = valid = ToValidUtf8(text);
  json += '"';
  while (true) {
    const auto* special = std::ranges::find_if(text, is_special);
    json.append(text.begin(), special);
    if (special == text.end()) break;
    json += *special == '"' || *special == '\\'
                ? std::string{'\\', *special}
                : fmt::format("\\u{:04x}", static_cast<int>(*special));
    text = {special + 1, text.end()};
  }
  json += '"';
}

std::string JsonString(std::string_view text) {
  std::string json;
  AppendJsonString(text, json);
  return json;
}

std::string JsonNumber(double number) {
  if (std::isnan(number)) return R"("NaN")";
  if (std::isinf(number))
    return number > 0 ? R"("Infinity")" : R"("-Infinity")";
  return fmt::to_string(number);
}

}  // namespace toco_log
