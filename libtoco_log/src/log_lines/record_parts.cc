#include "libtoco_log/src/log_lines/record_parts.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/log_lines/further_lines.h"

namespace toco_log {
namespace {

// The size of the first `count` lines of `text`, with their line ends.
size_t SizeOfLines(std::string_view text, size_t count) {
  size_t size = 0;
  for (; count > 0 && size <= text.size(); --count)
    size = std::min(text.find('\n', size), text.size()) + 1;
  return size;
}

}  // namespace

std::string_view FirstLines(std::string_view text, size_t count) {
  return text.substr(0, count == 0 ? 0 : SizeOfLines(text, count) - 1);
}

std::vector<LogRecord> SplitOffLines(const LogRecord& record, size_t skipped) {
  std::vector<LogRecord> parts;
  const std::string_view text = record.text;
  std::string_view message = record.message;
  message.remove_prefix(
      std::min(SizeOfLines(message, skipped), message.size()));
  for (size_t start = SizeOfLines(text, skipped); start <= text.size();) {
    const std::string_view text_line =
        SplitOnce(text.substr(start), '\n').first;
    const auto [line, rest] = SplitOnce(message, '\n');
    start += text_line.size() + 1;
    message = rest;
    if (!parts.empty() && IsIndentedOrBlank(line)) {
      (parts.back().text += '\n') += text_line;
      (parts.back().message += '\n') += line;
    } else if (!line.empty()) {
      LogRecord& part = parts.emplace_back();
      part.micros = record.micros;
      part.message = line;
      part.text = text_line;
      part.prefix = record.prefix;
      part.repeats = record.repeats;
    }
  }
  if (!parts.empty()) parts.back().ends_mid_line = record.ends_mid_line;
  return parts;
}

}  // namespace toco_log
