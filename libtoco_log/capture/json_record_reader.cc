#include "libtoco_log/capture/json_record_reader.h"

#include <fmt/format.h>

#include <string>

#include "libtoco_log/base/strings.h"
#include "libtoco_log/capture/parse/error_lines.h"
#include "libtoco_log/capture/parse/python_forms.h"
#include "libtoco_log/capture/parse/traceback.h"
#include "libtoco_log/io/text/json.h"

namespace toco_log {
namespace {

// Every record starts with its time and its severity, and then its message.
bool TakeTimeAndSeverity(LineCursor& cursor, LogRecord& record) {
  LineHeader header;
  if (!cursor.Take(R"({"time":")") || !TakeTimestamp(cursor, header) ||
      !header.unix_micros || !cursor.Take(R"(","severity":")"))
    return false;
  record.micros = *header.unix_micros;
  using enum Severity;
  for (const Severity severity : {kUnknown, kInfo, kWarning, kError, kFatal}) {
    record.severity = severity;
    if (cursor.Take(SeverityName(severity)))
      return cursor.Take(R"(","message":)");
  }
  return false;
}

std::string TextOf(const LogRecord& record) {
  const std::string_view first = SplitOnce(record.message, '\n').first;
  if (record.severity == Severity::kUnknown || IsTraceback(first) ||
      (StartsLikeError(first) && SeverityOfErrorLine(first) == record.severity))
    return record.message;
  const std::string_view level = SeverityName(record.severity);
  if (record.line)
    return fmt::format("{}: [{}:{}] {}", level, record.file, *record.line,
                       record.message);
  if (record.logger.empty() || Contains(record.logger, ' '))
    return fmt::format("{}: {}", level, record.message);
  return fmt::format("{}:{}:{}", level, record.logger, record.message);
}

}  // namespace

std::optional<LogRecord> ReadJsonRecord(std::string_view line) {
  LogRecord record;
  LineCursor cursor = {line};
  if (!TakeTimeAndSeverity(cursor, record)) return std::nullopt;
  try {
    const Json json = ParseJson(line).value_or(Json());
    record.message = json.at("message");
    record.file = json.value("file", "");
    record.logger = json.value("logger", "");
    record.prefix = json.value("prefix", "");
    record.repeats = json.value("repeats", uint64_t{0});
    if (json.contains("line")) record.line = json.at("line").get<uint32_t>();
    if (json.contains("thread"))
      record.thread = json.at("thread").get<uint64_t>();
  } catch (const Json::exception&) {
    record.message = cursor.rest;
  }
  record.text = TextOf(record);
  return record;
}

}  // namespace toco_log
