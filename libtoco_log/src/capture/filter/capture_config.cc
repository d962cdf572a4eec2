#include "libtoco_log/capture/capture_config.h"

#include <fmt/format.h>

#include <cstddef>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/suggest.h"
#include "libtoco_log/src/io/json/parse_json.h"
#include "libtoco_log/src/io/text/text_lines.h"

namespace toco_log {
namespace {

template <typename Value>
using Words = std::initializer_list<std::pair<std::string_view, Value>>;

template <typename Value, typename Target>
absl::Status Choose(const std::string& given, Words<Value> words,
                    Target& target) {
  std::vector<std::string_view> names;
  for (const auto& [word, value] : words) {
    if (word == absl::AsciiStrToLower(given)) {
      target = value;
      return absl::OkStatus();
    }
    names.push_back(word);
  }
  return InvalidError("'{}' is not one of {}", given, Join(names, ", "));
}

template <typename Target>
absl::Status SetLevel(const std::string& given, Target& target) {
  using enum Level;
  const Words<Level> levels = {{"info", kInfo},
                               {"warning", kWarning},
                               {"error", kError},
                               {"fatal", kFatal},
                               {"off", kOff}};
  const bool is_alias = absl::AsciiStrToLower(given) == "warn";
  return Choose(is_alias ? "warning" : given, levels, target);
}

absl::Status SetFormat(const std::string& given,
                       std::optional<RecordFormat>& target) {
  using enum RecordFormat;
  return Choose<RecordFormat>(
      given, {{"text", kText}, {"json", kJson}, {"github", kGithub}}, target);
}

absl::Status SetFlag(const std::string& given, bool& target) {
  return Choose<bool>(given, {{"true", true}, {"false", false}}, target);
}

absl::Status SetRotation(const std::string& given, Rotation& rotation) {
  using enum Rotation::Kind;
  const Words<Rotation::Kind> words = {{"daily", kDaily}, {"hourly", kHourly}};
  if (Choose(given, words, rotation.kind).ok()) return absl::OkStatus();
  rotation.kind = kBySize;
  rotation.max_bytes = ParseBytes(given).value_or(0);
  if (rotation.max_bytes > 0) return absl::OkStatus();
  return InvalidError("'{}' is not daily, hourly, or a size such as 10MB",
                      given);
}

absl::Status UnknownKey(std::string_view key,
                        const std::vector<std::string>& keys) {
  return InvalidError("no such key{}", SuggestKey(key, keys));
}

// `Target` has a Set method.
template <typename Target>
absl::Status SetFromJson(const std::string& key, const Json& value,
                         Target& target) {
  if (value.is_array() && (key == "level" || key == "drop" ||
                           key == "pattern" || key == "fail_on_match")) {
    for (const Json& item : value) {
      TOCO_RETURN_IF_ERROR(item.is_string()
                               ? target.Set(key, item)
                               : InvalidError("has to be a list of strings"));
    }
    return absl::OkStatus();
  }
  if (value.is_structured() || value.is_null())
    return InvalidError("has to be a string, a number, true or false");
  return target.Set(
      key, value.is_string() ? value.get<std::string>() : value.dump());
}

absl::StatusOr<SinkConfig> SinkFromJson(const Json& json,
                                        const std::filesystem::path& folder) {
  if (!json.is_object() || !json.contains("type"))
    return InvalidError("a sink is an object with a type");
  SinkConfig sink;
  for (const auto& [key, value] : json.items())
    TOCO_RETURN_IF_ERROR(WithContext(key, SetFromJson(key, value, sink)));
  TOCO_RETURN_IF_ERROR(sink.Check());
  if (!sink.path.empty()) sink.path = folder / sink.path;
  return sink;
}

absl::Status ConfigFromJson(std::string_view text,
                            const std::filesystem::path& folder,
                            CaptureConfig& config) {
  TOCO_ASSIGN_OR_RETURN(const Json json, ParseJson(text));
  if (!json.is_object()) return InvalidError("a config is a JSON object");
  for (const auto& [key, value] : json.items()) {
    if (key != "$schema" && key != "sinks")
      TOCO_RETURN_IF_ERROR(WithContext(key, SetFromJson(key, value, config)));
  }
  const Json sinks = json.value("sinks", Json::array());
  if (!sinks.is_array()) return InvalidError("sinks: has to be a list");
  for (size_t index = 0; index < sinks.size(); ++index) {
    TOCO_ASSIGN_OR_RETURN(SinkConfig sink,
                          WithContext(fmt::format("sink {}", index + 1),
                                      SinkFromJson(sinks[index], folder)));
    config.sinks.push_back(std::move(sink));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status SinkConfig::Set(std::string_view key, const std::string& value) {
  using enum Type;
  if (key == "type")
    return Choose<Type>(
        value, {{"console", kConsole}, {"file", kFile}, {"syslog", kSyslog}},
        type);
  if (key == "level") return SetLevel(value, level);
  if (key == "format") return SetFormat(value, format);
  if (key == "rotate") return SetRotation(value, rotation);
  if (key == "gzip") return SetFlag(value, rotation.gzip);
  if (key == "facility") {
    const Words<int> codes = {{"user", 1},    {"daemon", 3},  {"local0", 16},
                              {"local1", 17}, {"local2", 18}, {"local3", 19},
                              {"local4", 20}, {"local5", 21}, {"local6", 22},
                              {"local7", 23}};
    return Choose(value, codes, facility);
  }
  if (key == "keep") {
    TOCO_ASSIGN_OR_RETURN(rotation.keep, ParseCount(value));
  } else if (key == "path") {
    path = value;
  } else if (key == "tag") {
    tag = value;
  } else {
    return UnknownKey(key, {"type", "level", "format", "path", "rotate", "keep",
                            "gzip", "tag", "facility"});
  }
  return absl::OkStatus();
}

absl::Status SinkConfig::Check() const {
  if (type == Type::kFile && path.empty())
    return InvalidError("a file needs a path");
  if (type == Type::kConsole && !path.empty())
    return InvalidError("the console has no path");
  if (type != Type::kFile && rotation.kind != Rotation::Kind::kNever)
    return InvalidError("only a file can rotate");
  if (rotation.kind == Rotation::Kind::kNever &&
      (rotation.keep || rotation.gzip))
    return InvalidError("keep and gzip need rotate");
  return absl::OkStatus();
}

absl::Status CaptureConfig::Set(std::string_view key,
                                const std::string& value) {
  if (key == "dedupe") return SetFlag(value, dedupe);
  if (key == "quiet_startup") return SetFlag(value, quiet_startup);
  if (key == "stdout") return SetFlag(value, routes_stdout);
  if (key == "summary") return SetFlag(value, summary);
  if (key == "format") return SetFormat(value, format);
  if (key == "fail_on") return SetLevel(value, fail_on);
  for (const auto& [name, list] : {std::pair("drop", &drop),
                                   {"pattern", &patterns},
                                   {"fail_on_match", &fail_on_match}}) {
    if (key != name) continue;
    list->push_back(value);
    return absl::OkStatus();
  }
  if (key != "level")
    return UnknownKey(
        key, {"level", "drop", "dedupe", "quiet_startup", "format", "fail_on",
              "fail_on_match", "pattern", "stdout", "summary", "sinks"});
  const size_t equals = value.rfind('=');
  if (equals == std::string::npos) return SetLevel(value, level);
  return SetLevel(
      value.substr(equals + 1),
      level_by_glob.emplace_back(value.substr(0, equals), Level::kInfo).second);
}

absl::Status CaptureConfig::Read(const std::string& path) {
  TOCO_ASSIGN_OR_RETURN(const std::string text, ReadSmallText(path));
  const auto folder = std::filesystem::path(path).parent_path();
  return WithContext(path, ConfigFromJson(text, folder, *this));
}

}  // namespace toco_log
