// Reads a policy from its JSON file.

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "libtoco_log/audit/policy.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/audit/checks/op_spelling.h"
#include "libtoco_log/src/audit/checks/rule_settings.h"
#include "libtoco_log/src/audit/checks/waivers.h"
#include "libtoco_log/src/audit/store/path_globs.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/base/suggest.h"
#include "libtoco_log/src/io/json/parse_json.h"
#include "libtoco_log/src/io/text/text_lines.h"

namespace toco_log {
namespace {

using Strings = std::vector<std::string>;

std::string KeyOf(std::string_view name) {
  std::string key(name);
  std::ranges::replace(key, '-', '_');
  return key;
}

// The keys of the settings, and then `more`.
Strings SettingKeys(const Strings& more) {
  Strings keys;
  for (const RuleSetting& setting : RuleSettings())
    keys.push_back(KeyOf(setting.name));
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

absl::Status CheckKeys(const Json& object, const Strings& keys) {
  if (!object.is_object()) return InvalidError("has to be a JSON object");
  for (const auto& [key, value] : object.items()) {
    if (key != "$schema" && std::ranges::count(keys, key) == 0)
      return InvalidError("unknown key '{}'{}", key,
                          SuggestKey(absl::AsciiStrToLower(KeyOf(key)), keys));
  }
  return absl::OkStatus();
}

absl::StatusOr<Strings> ToStrings(const Json& list) {
  if (list.is_array() && std::ranges::all_of(list, &Json::is_string))
    return list.get<Strings>();
  return InvalidError("has to be a list of strings");
}

// What to give to the setting's `set`, one after the other.
absl::StatusOr<Strings> ToValues(const RuleSetting& setting,
                                 const Json& value) {
  switch (setting.form) {
    case RuleSetting::Form::kSwitch:
      if (!value.is_boolean()) return InvalidError("has to be true or false");
      return Strings{value.dump()};
    case RuleSetting::Form::kAmount:
      return Strings{value.is_string() ? value.get<std::string>()
                                       : value.dump()};
    case RuleSetting::Form::kText:
      // As a number, 2.20 would be read as 2.2.
      if (!value.is_string())
        return InvalidError("has to be a string, in quotes");
      return Strings{value.get<std::string>()};
    case RuleSetting::Form::kSet: {
      if (value.is_string()) return Strings{value.get<std::string>()};
      TOCO_ASSIGN_OR_RETURN(const Strings words, ToStrings(value));
      return Strings{Join(words, ",")};
    }
    case RuleSetting::Form::kList:
      break;
  }
  TOCO_ASSIGN_OR_RETURN(const Strings items, ToStrings(value));
  // An item may be a list with commas, as a flag's value is.
  Strings words;
  for (const std::string& item : items) {
    for (const std::string_view word : Split(item, ','))
      words.emplace_back(word);
  }
  if (words.empty()) words.emplace_back();
  return words;
}

// Applies the settings in `object` to `policy`, and returns them as steps. In
// an override, each replaces the earlier value, and null only removes that.
absl::StatusOr<PolicyOverride> ReadSettings(const Json& object,
                                            bool is_override, Policy& policy) {
  PolicyOverride changes;
  for (const RuleSetting& setting : RuleSettings()) {
    const std::string key = KeyOf(setting.name);
    if (!object.contains(key)) continue;
    if (is_override)
      changes.steps.push_back({std::string(setting.name), std::nullopt});
    if (is_override && object[key].is_null()) continue;
    TOCO_ASSIGN_OR_RETURN(const Strings values,
                          WithContext(key, ToValues(setting, object[key])));
    for (const std::string& value : values) {
      TOCO_RETURN_IF_ERROR(WithContext(key, setting.set(value, policy)));
      changes.steps.push_back({std::string(setting.name), value});
    }
  }
  return changes;
}

class RulesFileReader {
 public:
  RulesFileReader(std::string folder, Policy& policy)
      : folder_(std::move(folder)), policy_(policy) {}

  absl::Status Read(std::string_view text) {
    TOCO_ASSIGN_OR_RETURN(const Json json, ParseJson(text));
    if (!json.is_object()) return InvalidError("a policy is a JSON object");
    TOCO_RETURN_IF_ERROR(
        CheckKeys(json, SettingKeys({"exclude", "overrides", "waivers"})));
    TOCO_RETURN_IF_ERROR(
        ReadSettings(json, /*is_override=*/false, policy_).status());
    if (json.contains("baseline"))
      policy_.baseline =
          std::filesystem::path(folder_) / json["baseline"].get<std::string>();
    if (json.contains("exclude"))
      TOCO_RETURN_IF_ERROR(
          WithContext("exclude", AddGlobs(json["exclude"], policy_.exclude)));
    TOCO_RETURN_IF_ERROR(
        ReadEach(json, "overrides", &RulesFileReader::AddOverride));
    return ReadEach(json, "waivers", &RulesFileReader::AddWaiver);
  }

 private:
  absl::Status ReadEach(const Json& json, const char* key,
                        absl::Status (RulesFileReader::*add)(const Json&)) {
    if (!json.contains(key)) return absl::OkStatus();
    if (!json[key].is_array())
      return InvalidError("{}: has to be a list of objects", key);
    for (size_t index = 0; const Json& entry : json[key])
      TOCO_RETURN_IF_ERROR(WithContext(fmt::format("{}[{}]", key, index++),
                                       (this->*add)(entry)));
    return absl::OkStatus();
  }

  absl::Status AddGlobs(const Json& list, Strings& globs) const {
    TOCO_ASSIGN_OR_RETURN(const Strings given, ToStrings(list));
    for (const std::string& glob : given) {
      if (TrimBlanks(glob).empty()) return InvalidError("a glob is empty");
      AddPathGlob(folder_, TrimBlanks(glob), globs);
    }
    return absl::OkStatus();
  }

  absl::Status ReadPaths(const Json& entry, Strings& globs) const {
    if (!entry.contains("paths") || entry["paths"].empty())
      return InvalidError("it needs 'paths', a list of globs");
    return WithContext("paths", AddGlobs(entry["paths"], globs));
  }

  absl::Status AddOverride(const Json& entry) {
    Strings keys = SettingKeys({"paths"});
    std::erase(keys, "baseline");
    TOCO_RETURN_IF_ERROR(CheckKeys(entry, keys));
    Policy scratch;
    TOCO_ASSIGN_OR_RETURN(PolicyOverride changes,
                          ReadSettings(entry, /*is_override=*/true, scratch));
    TOCO_RETURN_IF_ERROR(ReadPaths(entry, changes.paths));
    policy_.overrides.push_back(std::move(changes));
    return absl::OkStatus();
  }

  absl::Status AddWaiver(const Json& entry) {
    TOCO_RETURN_IF_ERROR(
        CheckKeys(entry, {"paths", "rule", "reason", "op", "expires"}));
    Waiver waiver;
    TOCO_RETURN_IF_ERROR(ReadPaths(entry, waiver.paths));
    for (const auto& [key, text] : {std::pair("rule", &waiver.rule),
                                    {"reason", &waiver.reason},
                                    {"op", &waiver.op},
                                    {"expires", &waiver.expires}}) {
      if (!entry.contains(key)) continue;
      if (entry[key].is_string())
        *text = TrimBlanks(entry[key].get_ref<const std::string&>());
      if (text->empty())
        return InvalidError("{}: has to be a string that is not empty", key);
    }
    TOCO_RETURN_IF_ERROR(CheckWaiver(waiver));
    TOCO_RETURN_IF_ERROR(WithContext("op", CheckAllowedOpSpelling(waiver.op)));
    policy_.waivers.push_back(std::move(waiver));
    return absl::OkStatus();
  }

  std::string folder_;
  Policy& policy_;
};

}  // namespace

absl::Status ReadPolicy(const std::string& path, Policy& policy) {
  TOCO_ASSIGN_OR_RETURN(const std::string text, ReadSmallText(path));
  return WithContext(
      path, RulesFileReader(std::filesystem::path(path).parent_path(), policy)
                .Read(text));
}

}  // namespace toco_log
