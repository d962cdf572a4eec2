#include "libtoco_log/src/report/text/training/log_check_view.h"

#include <fmt/format.h>

#include <utility>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {

std::string LogCheckAsText(const std::string& path, const CheckedLog& log) {
  std::string text;
  for (const LogFault& fault : log.faults)
    text += EscapeForTerminal(path + ": " + fault.Describe()) + '\n';
  text += fmt::format("{}: {} in {}, ", EscapeForTerminal(path),
                      Plural(log.steps, "whole step"),
                      Plural(log.contexts, "context"));
  text += log.fault_count == 0 ? "no faults" : Plural(log.fault_count, "fault");
  if (log.fault_count > log.faults.size()) text += ", not all shown";
  return text + '\n';
}

std::string LogCheckAsJson(const std::string& path, const CheckedLog& log) {
  OrderedJson faults = OrderedJson::array();
  for (const LogFault& fault : log.faults) {
    faults.push_back({{"context", fault.context.value_or("")},
                      {"observation", OrNull(fault.observation)},
                      {"offset", OrNull(fault.offset)},
                      {"cause", fault.cause}});
  }
  return JsonLine({{"path", path},
                   {"contexts", log.contexts},
                   {"steps", log.steps},
                   {"fault_count", log.fault_count},
                   {"faults", std::move(faults)}});
}

}  // namespace toco_log
