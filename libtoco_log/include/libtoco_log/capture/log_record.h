#ifndef LIBTOCO_LOG_CAPTURE_LOG_RECORD_H_
#define LIBTOCO_LOG_CAPTURE_LOG_RECORD_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace toco_log {

enum class Severity : uint8_t {
  kUnknown,  // Text without a header.
  kInfo,
  kWarning,
  kError,
  kFatal,
};

// The name of each Severity, in order.
inline constexpr auto kSeverityNames = std::to_array<std::string_view>(
    {"UNKNOWN", "INFO", "WARNING", "ERROR", "FATAL"});

constexpr std::string_view SeverityName(Severity severity) {
  return kSeverityNames[static_cast<size_t>(severity)];
}

// One message, with all of its lines.
struct LogRecord {
  Severity severity = Severity::kUnknown;
  // Unix time: the line's own, else that of its arrival.
  int64_t micros = 0;
  // The text without its header, terminal codes, or a last line end. Any bytes.
  std::string message;
  // The lines as they came, with "\n" between them.
  std::string text;

  // Each of these is empty where it is not known.
  std::string file;
  std::optional<uint32_t> line;
  std::optional<uint64_t> thread;
  std::string logger;  // Python's logger, or Logcat's tag.
  std::string prefix;  // What a launcher put before the header: "(pid=100)".

  // Whether the input had no line end here: at its end, or in a very long line.
  bool ends_mid_line = false;
  // If not 0, this record only reports how many more times the message came.
  uint64_t repeats = 0;
  // If set, only this many of the first lines are known to belong to the
  // message. The others merely came next, so a filter must not hide them.
  std::optional<size_t> own_lines = std::nullopt;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CAPTURE_LOG_RECORD_H_
