#include "apps/toco-capture/capture_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "absl/status/status.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log::cli {

void CaptureFlags::Declare(Flags& flags) {
  // Declares a flag that sets `key` in `settings`. A switch has no value name.
  const auto add = [&flags](Settings& settings, const std::string& name,
                            const char* key, const std::string& value_name,
                            const char* help) {
    const bool is_switch = value_name.empty();
    const auto set = [&settings, name, key, is_switch](const auto& value) {
      settings.push_back({name, key, is_switch ? "true" : value});
    };
    flags.Add(name, value_name, help, set).repeats =
        name == "--pattern" || name == "--level" || name == "--drop" ||
        name == "--fail-on-match";
  };
  const std::string formats = "text|json|github";
  flags.Text("--config", "FILE", config_path_,
             "Read settings from a JSON file. Flags override them");
  add(general_, "--pattern", "pattern", "REGEX",
      "Also read lines that start like REGEX, with groups such as "
      "(?P<level>...): level, message, time, file, line, thread, logger");
  add(general_, "--level", "level", "[GLOB=]LEVEL",
      "Hide records below LEVEL: info, warning, error, fatal or "
      "off. With GLOB, only those of matching source files");
  add(general_, "--drop", "drop", "REGEX", "Drop the records that match REGEX");
  add(general_, "--dedupe", "dedupe", "",
      "Show a repeated record once, and later its count");
  add(general_, "--quiet-startup", "quiet_startup", "",
      "Drop the harmless messages of starting TensorFlow or MediaPipe");
  add(general_, "--format", "format", formats,
      "Default: text, or json for a .json or .jsonl file");
  add(general_, "--fail-on", "fail_on", "LEVEL",
      "Exit with 1 if a record has LEVEL or above, unless the "
      "command itself failed");
  add(general_, "--fail-on-match", "fail_on_match", "REGEX",
      "Exit with 1 if any line matches REGEX, shown or not, unless the command "
      "itself failed");
  add(general_, "--stdout", "stdout", "",
      "Also make records of the command's standard output, which still passes "
      "through. A gate always reads it");
  add(general_, "--summary", "summary", "",
      "Print record counts, and how the command ended, to standard error");

  add(console_, "--console", "", "",
      "Also write to the console when other sinks are given");
  flags.RepeatedText("--file", "PATH", files_,
                     "Append to PATH. SIGHUP reopens it");
  add(file_, "--rotate", "rotate", "daily|hourly|SIZE",
      "Rotate the file by time or by size");
  add(file_, "--keep", "keep", "N", "Delete all but the last N old files");
  add(file_, "--gzip", "gzip", "", "Compress the old files");
  add(syslog_, "--syslog", "", "", "Send to the local syslog daemon");
  add(syslog_, "--syslog-socket", "path", "PATH",
      "The syslog socket. Default: /dev/log");
  add(syslog_, "--syslog-tag", "tag", "TAG",
      "The syslog tag. Default: tensorflow");
  add(syslog_, "--syslog-facility", "facility", "NAME",
      "user (default), daemon, or local0 to local7");
  for (const auto& [sink, settings] : {std::pair("console", &console_),
                                       {"file", &file_},
                                       {"syslog", &syslog_}}) {
    add(*settings, fmt::format("--{}-level", sink), "level", "LEVEL",
        "The level for this sink only");
    add(*settings, fmt::format("--{}-format", sink), "format", formats,
        "The format for this sink only");
  }
}

absl::Status CaptureFlags::EnsureOnePlainLevel() const {
  std::set<std::string> levels;
  for (const Setting& setting : general_) {
    if (setting.key == "level" && !Contains(setting.value, '='))
      levels.insert(setting.value);
  }
  if (levels.size() <= 1) return absl::OkStatus();
  return InvalidError(
      "--level takes one value without a glob, but was given {}",
      Join(levels, " and "));
}

absl::StatusOr<CaptureConfig> CaptureFlags::ToConfig() const {
  using enum SinkConfig::Type;
  const auto apply = [](const Settings& settings, auto& target) {
    for (const auto& [flag, key, value] : settings) {
      if (!key.empty())
        TOCO_RETURN_IF_ERROR(WithContext(flag, target.Set(key, value)));
    }
    return absl::OkStatus();
  };
  TOCO_RETURN_IF_ERROR(EnsureOnePlainLevel());
  CaptureConfig config;
  if (config_path_) TOCO_RETURN_IF_ERROR(config.Read(*config_path_));
  TOCO_RETURN_IF_ERROR(apply(general_, config));

  std::vector<SinkConfig>& sinks = config.sinks;
  for (const std::string& path : files_) {
    if (std::ranges::find(sinks, path, &SinkConfig::path) != sinks.end())
      continue;
    sinks.emplace_back().type = kFile;
    sinks.back().path = path;
  }
  for (const auto& [type, settings] :
       {std::pair(kConsole, &console_), {kFile, &file_}, {kSyslog, &syslog_}}) {
    if (!settings->empty() &&
        std::ranges::find(sinks, type, &SinkConfig::type) == sinks.end()) {
      if (type == kFile)
        return InvalidError("{} needs --file", settings->front().flag);
      sinks.emplace_back().type = type;
    }
    for (SinkConfig& sink : sinks) {
      if (sink.type == type) TOCO_RETURN_IF_ERROR(apply(*settings, sink));
    }
  }
  return config;
}

}  // namespace toco_log::cli
