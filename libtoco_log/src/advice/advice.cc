#include "libtoco_log/src/advice/advice.h"

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string_view>

#include "libtoco_log/src/advice/causes.h"
#include "libtoco_log/src/advice/list_remedies.h"
#include "libtoco_log/src/advice/op_remedies.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/ops/op_tables.h"

namespace toco_log {
namespace {

using NameSet = std::set<std::string_view>;

std::string AbridgeOps(const NameSet& ops) {
  constexpr size_t kMaxNames = 30;
  std::vector<std::string_view> shown(ops.begin(), ops.end());
  if (shown.size() <= kMaxNames) return Join(shown, ", ");
  shown.resize(kMaxNames);
  return fmt::format("{} and {} more", Join(shown, ", "),
                     ops.size() - kMaxNames);
}

// Returns the ops and the causes that these remedies cover.
NameSet AdviseOnEachOp(std::span<const RefusedOp> ops,
                       std::vector<Advice>& advice) {
  NameSet covered;
  for (const OpRemedy& remedy : AllOpRemedies()) {
    NameSet helped;
    for (const RefusedOp& op : ops) {
      if (remedy.Helps(op)) helped.insert(op.name);
    }
    if (helped.empty()) continue;
    advice.push_back({AbridgeOps(helped), std::string(remedy.advice),
                      std::string(remedy.python)});
    covered.merge(helped);
    covered.insert(remedy.cause);
  }
  return covered;
}

void AdviseOnLists(const ConversionErrors& errors, const NameSet& covered,
                   std::vector<Advice>& advice) {
  const auto add = [&](std::string_view title, const auto& ops,
                       const Remedy& remedy) {
    if (ops.empty()) return;
    advice.push_back({fmt::format("{} ({})", title,
                                  AbridgeOps(NameSet(ops.begin(), ops.end()))),
                      std::string(remedy.advice), std::string(remedy.setting)});
  };
  NameSet unsupported;
  NameSet refused_builtins;
  for (const std::string& op : errors.unsupported_ops()) {
    if (covered.contains(op)) continue;
    (BuiltinNamed(op) == op ? refused_builtins : unsupported).insert(op);
  }
  NameSet too_new;
  for (const auto& builtin : errors.builtin_ops()) too_new.insert(builtin.op());

  add("Select ops", errors.select_ops(), kSelectOpsRemedy);
  add("Custom ops", errors.custom_ops(), kCustomOpsRemedy);
  add("Unsupported ops", unsupported, kUnsupportedOpsRemedy);
  add("Refused built-ins", refused_builtins, kRefusedBuiltinsRemedy);
  add("Built-ins that are too new", too_new, kBuiltinOpsRemedy);
  add("Ops left to the CPU", errors.fallback_ops(), kFallbackOpsRemedy);
}

// Each op of `errors`, once for each reason that is predicted for it.
std::vector<RefusedOp> ListRefusedOps(const ConversionErrors& errors,
                                      const OpReasons& predicted) {
  std::vector<RefusedOp> ops;
  for (const auto* list : {&errors.select_ops(), &errors.custom_ops(),
                           &errors.unsupported_ops()}) {
    for (const std::string& op : *list) {
      const auto reasons = predicted.find(op);
      if (reasons == predicted.end()) {
        ops.push_back({.name = op});
        continue;
      }
      for (const std::string& reason : reasons->second)
        ops.push_back({.name = op, .reason = reason});
    }
  }
  for (const auto& builtin : errors.builtin_ops())
    ops.push_back({.name = builtin.op(), .version = builtin.version()});
  return ops;
}

}  // namespace

std::vector<Advice> AdviseOn(const ConversionErrors& errors,
                             const OpReasons& predicted) {
  std::vector<Advice> advice;
  const NameSet covered =
      AdviseOnEachOp(ListRefusedOps(errors, predicted), advice);
  for (const std::string& word : errors.causes()) {
    const Cause* cause = FindCause(word);
    if (cause != nullptr && !covered.contains(word)) {
      advice.push_back(
          {word, fmt::format("{} {}", cause->description, cause->remedy)});
    }
  }
  AdviseOnLists(errors, covered, advice);
  return advice;
}

}  // namespace toco_log
