#include "libtoco_log/src/training/log/events.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/text/json.h"

namespace toco_log {

absl::Status Event::Values::AddJson(const Json& tensor) {
  is_list |= tensor.is_array();
  for (std::vector<const Json*> rest = {&tensor}; !rest.empty();) {
    const Json& value = *rest.back();
    rest.pop_back();
    if (value.is_array()) {
      for (size_t left = value.size(); left > 0; --left)
        rest.push_back(&value[left - 1]);
    } else if (value.is_number_float()) {
      numbers.push_back(value.get<double>());
      all_whole = false;
    } else {
      TOCO_RETURN_IF_ERROR(
          Add(value.is_string() ? value.get<std::string>() : value.dump()));
    }
  }
  return absl::OkStatus();
}

absl::Status Event::Values::Add(std::string_view text) {
  std::string word(text.substr(text.starts_with('+') ? 1 : 0));
  absl::AsciiStrToLower(&word);
  std::optional<ExactNumber> number;
  if (word == "true" || word == "false") number = word == "true" ? 1 : 0;
  if (!number) number = ParseNumber<int64_t>(word);
  if (!number) number = ParseNumber<uint64_t>(word);
  all_whole &= number.has_value();
  if (!number) number = ParseNumber<double>(word);
  if (!number) return InvalidError("'{}' is not a number", text);
  numbers.push_back(*number);
  return absl::OkStatus();
}

void TakeObservationNumber(Event& event) {
  const auto found = event.tensors.find("observation");
  if (found == event.tensors.end()) return;
  const Event::Values& values = found->second;
  if (values.is_list || values.numbers.size() != 1) return;
  // A spreadsheet may have written it as 3.0.
  const ExactNumber number = values.numbers.front();
  if (!(number >= 0 && number < 0x1p63 && number == std::floor(number))) return;
  event.observation = static_cast<uint64_t>(number);
  event.tensors.erase(found);
}

absl::StatusOr<Event> ReadJsonEvent(std::string_view line) {
  TOCO_ASSIGN_OR_RETURN(Json json, ParseJson(line));
  if (!json.is_object()) return InvalidError("an event is a JSON object");
  if (json.contains("features") && json["features"].is_object()) {
    const Json nested = json["features"];
    json.erase("features");
    json.update(nested);
  }
  Event event;
  for (const auto& [name, value] : json.items()) {
    if (name == "context") {
      if (!value.is_string())
        return InvalidError("'context' has to be a string");
      event.context = value.get<std::string>();
    } else if (name != "observation" || !value.is_null()) {
      TOCO_RETURN_IF_ERROR(
          WithContext(name, event.tensors[name].AddJson(value)));
    }
  }
  return event;
}

}  // namespace toco_log
