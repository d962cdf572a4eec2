#include "libtoco_log/src/conversion/log/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

constexpr std::string_view kLabelPrefix = "label.";

bool IsLabelKeyCharacter(char byte) {
  return absl::ascii_isalnum(byte) || Contains("_-./", byte);
}

absl::Status CheckLabel(std::string_view key, std::string_view value) {
  if (key.empty() || !std::ranges::all_of(key, IsLabelKeyCharacter))
    return InvalidError("a key is made of letters, digits and _ - . /");
  if (key == kByDay || key == kByVersion) {
    return InvalidError(
        "statistics take '{}' from the log itself; choose another key", key);
  }
  if (value.empty()) return InvalidError("the value is empty");
  if (!IsValidUtf8(value)) return InvalidError("the value is not UTF-8");
  return absl::OkStatus();
}

std::string PercentEncode(std::string_view value) {
  std::string text;
  for (const char byte : value) {
    if (byte == '%' || byte == ';' || absl::ascii_iscntrl(byte)) {
      text += fmt::format("%{:02X}", static_cast<uint8_t>(byte));
    } else {
      text += byte;
    }
  }
  return text;
}

std::string PercentDecode(std::string_view text) {
  std::string value;
  while (!text.empty()) {
    const bool is_escape = text.size() >= 3 && text[0] == '%' &&
                           absl::ascii_isxdigit(text[1]) &&
                           absl::ascii_isxdigit(text[2]);
    if (is_escape) {
      value +=
          static_cast<char>(std::stoi(std::string(&text[1], 2), nullptr, 16));
    } else {
      value += text[0];
    }
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return IsValidUtf8(value) ? value : ToValidUtf8(value);
}

}  // namespace

absl::StatusOr<Labels> ParseLabels(std::span<const std::string> arguments) {
  Labels labels;
  for (const std::string& argument : arguments) {
    if (!Contains(argument, '='))
      return InvalidError("'{}' is not KEY=VALUE", argument);
    const auto [key, value] = SplitOnce(argument, '=');
    TOCO_RETURN_IF_ERROR(
        WithContext("'" + argument + "'", CheckLabel(key, value)));
    if (!labels.emplace(key, value).second)
      return InvalidError("the key '{}' is given twice", key);
  }
  return labels;
}

void AddLabels(const Labels& labels, TocoConversionLog& log) {
  if (labels.empty()) return;
  Labels all = labels;
  all.merge(ReadLabels(log));
  std::string entries;
  for (const std::string_view entry : Split(log.os_version(), ';')) {
    if (!entry.starts_with(kLabelPrefix)) entries.append(entry).append(";");
  }
  for (const auto& [key, value] : all)
    entries += fmt::format("{}{}={};", kLabelPrefix, key, PercentEncode(value));
  log.set_os_version(entries);
}

Labels ReadLabels(const TocoConversionLog& log) {
  Labels labels;
  for (std::string_view entry : Split(log.os_version(), ';')) {
    if (!TakePrefix(kLabelPrefix, entry)) continue;
    const auto [key, value] = SplitOnce(entry, '=');
    labels.emplace(key, PercentDecode(value));
  }
  return labels;
}

}  // namespace toco_log
