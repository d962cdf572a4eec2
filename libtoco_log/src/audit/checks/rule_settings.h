#ifndef LIBTOCO_LOG_SRC_AUDIT_CHECKS_RULE_SETTINGS_H_
#define LIBTOCO_LOG_SRC_AUDIT_CHECKS_RULE_SETTINGS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/audit/policy.h"

namespace toco_log {

// A flag, and the key of a policy file that does the same.
struct RuleSetting {
  enum class Form : uint8_t {
    kSwitch,
    kText,
    kAmount,
    kList,
    kSet,  // Words with commas between them, which replace those set before.
  };

  // The flag's name. The policy key has underscores in place of hyphens.
  std::string_view name;
  Form form;
  std::string_view value_name;
  std::string_view help;
  // Sets a value, or adds one to a list. A switch takes "true" or "false", and
  // a list takes "" if it has no entry.
  absl::Status (*set)(std::string_view value, Policy& policy);
  void (*reset)(Policy& policy) = nullptr;
  // Its value as text, which is "" for a switch. Nothing if it is not set.
  std::optional<std::string> (*get)(const Policy& policy) = nullptr;
};

std::span<const RuleSetting> RuleSettings();

// The rules that are set, such as "max-runtime 2.14" and "no-select-ops".
std::vector<std::string> DescribeRules(const Policy& policy);

absl::Status ApplyOverride(const PolicyOverride& changes, Policy& policy);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_CHECKS_RULE_SETTINGS_H_
