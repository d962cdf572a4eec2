#include "libtoco_log/src/capture/sinks/json_record.h"

#include <charconv>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "libtoco_log/src/base/inlining.h"
#include "libtoco_log/src/io/text/buffered_appender.h"
#include "libtoco_log/src/io/text/fast_json.h"

namespace toco_log {

TOCO_INLINE_CALLS void AppendJsonRecord(const LogRecord& record,
                                        LocalZone& zone, std::string& output) {
  BufferedAppender json(output);
  const auto add_text = [&](std::string_view key, std::string_view text) {
    json += key;
    AppendJsonString(text, json);
  };
  const auto add_number = [&](std::string_view key, uint64_t number) {
    json += key;
    json.Write<std::numeric_limits<uint64_t>::digits10 + 1>([&](auto room) {
      return std::to_chars(room.data(), room.data() + room.size(), number).ptr;
    });
  };
  json += R"({"time":")";
  json.Write<kMaxRfc3339Bytes>(
      [&](auto room) { return zone.WriteRfc3339(record.micros, room); });
  json += R"(","severity":")";
  json += SeverityName(record.severity);
  add_text(R"(","message":)", record.message);
  if (!record.file.empty()) add_text(R"(,"file":)", record.file);
  if (record.line) add_number(R"(,"line":)", *record.line);
  if (record.thread) add_number(R"(,"thread":)", *record.thread);
  if (!record.logger.empty()) add_text(R"(,"logger":)", record.logger);
  if (!record.prefix.empty()) add_text(R"(,"prefix":)", record.prefix);
  if (record.repeats > 0) add_number(R"(,"repeats":)", record.repeats);
  json += "}";
}

}  // namespace toco_log
