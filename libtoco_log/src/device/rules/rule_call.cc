#include "libtoco_log/src/device/rules/rule_call.h"

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"

namespace toco_log {

std::vector<RuleCall> ParseRuleCalls(std::string_view cell) {
  std::vector<RuleCall> calls;
  for (const std::string_view text : Split(cell, ' ')) {
    RuleCall& call = calls.emplace_back();
    const auto [condition, rest] = SplitOnce(text, ':');
    call.if_type = ParseTypeSet(rest.empty() ? "*" : condition);
    const auto [name, list] = SplitOnce(rest.empty() ? text : rest, '(');
    call.name = name;
    call.arguments.words = Split(SplitOnce(list, ')').first, ',');
    for (std::string_view word : call.arguments.words) {
      const bool is_output = TakePrefix("o", word);
      const int number = ParseNumber<int>(word).value_or(0);
      call.arguments.numbers.push_back(is_output ? kOutput - number : number);
    }
  }
  return calls;
}

}  // namespace toco_log
