// What to do with records: the flags of toco-capture, and its --config file.

#ifndef LIBTOCO_LOG_CAPTURE_CAPTURE_CONFIG_H_
#define LIBTOCO_LOG_CAPTURE_CAPTURE_CONFIG_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/capture/log_record.h"

namespace toco_log {

// The lowest severity that is shown. UNKNOWN records are shown at every level.
enum class Level : uint8_t { kInfo = 1, kWarning, kError, kFatal, kOff };

constexpr bool Reaches(Severity severity, Level level) {
  return static_cast<int>(severity) >= static_cast<int>(level);
}

enum class RecordFormat : uint8_t { kText, kJson, kGithub };

struct Rotation {
  enum class Kind : uint8_t { kNever, kDaily, kHourly, kBySize };

  Kind kind = Kind::kNever;
  uint64_t max_bytes = 0;
  // How many old files to keep. Without it, all.
  std::optional<uint64_t> keep;
  bool gzip = false;
};

struct SinkConfig {
  enum class Type : uint8_t { kConsole, kFile, kSyslog };

  // Takes "type", "level", "format", "path", "rotate", "keep", "gzip", "tag"
  // and "facility", with a value as it is typed.
  absl::Status Set(std::string_view key, const std::string& value);
  // Fails for settings that do not fit the type, or each other.
  absl::Status Check() const;

  Type type = Type::kConsole;
  // These override the settings of CaptureConfig.
  std::optional<Level> level;
  std::optional<RecordFormat> format;
  // The file, or syslog's socket.
  std::string path;
  Rotation rotation;
  std::string tag = "tensorflow";
  int facility = 1;
};

struct CaptureConfig {
  // Takes "level", "drop", "pattern", "fail_on_match", "dedupe",
  // "quiet_startup", "format", "fail_on", "stdout" and "summary". The first
  // four may be set repeatedly, and accumulate.
  absl::Status Set(std::string_view key, const std::string& value);
  // Sets what the JSON file at `path` holds, and adds its sinks.
  absl::Status Read(const std::string& path);

  // Further forms of header, as RE2 patterns with named groups.
  std::vector<std::string> patterns = {};

  Level level = Level::kInfo;
  // Levels by a glob for the source file or the logger. The last match counts.
  std::vector<std::pair<std::string, Level>> level_by_glob;
  std::vector<std::string> drop;
  bool dedupe = false;
  bool quiet_startup = false;

  Level fail_on = Level::kOff;
  // RE2 patterns that no line may match, whether it is shown or not.
  std::vector<std::string> fail_on_match = {};

  std::optional<RecordFormat> format;
  // Without any sink, records go to the console.
  std::vector<SinkConfig> sinks;
  // If true, the records of a command's standard output go to the sinks too.
  bool routes_stdout = false;
  bool summary = false;

  bool has_gate() const {
    return fail_on != Level::kOff || !fail_on_match.empty();
  }
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CAPTURE_CAPTURE_CONFIG_H_
