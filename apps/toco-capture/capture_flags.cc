#include "apps/toco-capture/capture_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "absl/status/status.h"
#include "libtoco_log/io/status.h"

namespace toco_log::cli {

void CaptureFlags::DeclareSetting(Flags& flags, Settings& settings,
                                  const std::string& name, std::string key,
                                  std::string value_name, std::string help) {
  const bool is_switch = value_name.empty();
  flags.Add({.names = name,
             .value_name = std::move(value_name),
             .help = std::move(help),
             .choices = {},
             .repeats = !is_switch,
             .set = [&settings, name, is_switch,
                     key = std::move(key)](const std::string& value) {
               settings.push_back({name, key, is_switch ? "true" : value});
             }});
}

void CaptureFlags::Declare(Flags& flags) {
  const std::string formats = "text|json|github";
  flags.Text("--config", "FILE", config_path_,
             "Take these settings from JSON; flags go over them");
  DeclareSetting(flags, general_, "--level", "level", "[GLOB=]LEVEL",
                 "Hide what is below info, warning, error, fatal or off: of "
                 "all, or of some source files");
  DeclareSetting(flags, general_, "--drop", "drop", "REGEX",
                 "Drop the records in which this is found");
  DeclareSetting(flags, general_, "--dedupe", "dedupe", "",
                 "Show a record once, and later how often it came again");
  DeclareSetting(flags, general_, "--quiet-startup", "quiet_startup", "",
                 "Drop the harmless messages of importing TensorFlow");
  DeclareSetting(flags, general_, "--format", "format", formats,
                 "Default: text, or json for a .json or .jsonl file");
  DeclareSetting(flags, general_, "--fail-on", "fail_on", "LEVEL",
                 "Exit with 1 after such a record, if the command succeeded");
  DeclareSetting(flags, general_, "--summary", "summary", "",
                 "End with the counts, on standard error");

  DeclareSetting(flags, console_, "--console", "", "",
                 "Keep the console beside other sinks");
  flags
      .Arguments("--file", files_, "Append to this file. SIGHUP opens it again")
      .value_name = "PATH";
  DeclareSetting(flags, file_, "--rotate", "rotate", "daily|hourly|SIZE",
                 "Roll the file over");
  DeclareSetting(flags, file_, "--keep", "keep", "N",
                 "Delete all but the last N old files");
  DeclareSetting(flags, file_, "--gzip", "gzip", "", "Compress the old files");
  DeclareSetting(flags, syslog_, "--syslog", "", "",
                 "Send to the local syslog daemon");
  DeclareSetting(flags, syslog_, "--syslog-socket", "path", "PATH",
                 "Default: /dev/log");
  DeclareSetting(flags, syslog_, "--syslog-tag", "tag", "TAG",
                 "Default: tensorflow");
  DeclareSetting(flags, syslog_, "--syslog-facility", "facility", "NAME",
                 "user (default), daemon, or local0 to local7");
  for (const auto& [sink, settings] : {std::pair("console", &console_),
                                       {"file", &file_},
                                       {"syslog", &syslog_}}) {
    DeclareSetting(flags, *settings, fmt::format("--{}-level", sink), "level",
                   "LEVEL", "This sink's own level");
    DeclareSetting(flags, *settings, fmt::format("--{}-format", sink), "format",
                   formats, "This sink's own format");
  }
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
