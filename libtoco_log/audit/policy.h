#ifndef LIBTOCO_LOG_AUDIT_POLICY_H_
#define LIBTOCO_LOG_AUDIT_POLICY_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/audit/kernels.h"
#include "libtoco_log/tensor/element_type.h"

namespace toco_log {

// Other rules for a part of a store. All globs in a policy are absolute.
struct PolicyOverride {
  struct Step {
    // The name of a PolicySetting.
    std::string setting;
    // What to give to its `set`. Without a value, it is reset.
    std::optional<std::string> value;

    bool operator==(const Step&) const = default;
  };

  std::vector<std::string> paths;
  std::vector<Step> steps;

  bool operator==(const PolicyOverride&) const = default;
};

// Excuses the findings of one rule in a part of a store.
struct Waiver {
  std::vector<std::string> paths;
  std::string rule;
  // A glob. Empty for any op.
  std::string op = {};
  std::string reason;
  // Its last day in UTC, as "2027-01-31". Empty if it never expires.
  std::string expires = {};

  bool operator==(const Waiver&) const = default;
};

// The rules of an audit. docs/toco-audit.md says what each does.
struct Policy {
  std::optional<std::string> max_runtime;
  std::optional<Target> target;
  bool no_select_ops = false;
  bool no_custom_ops = false;
  std::vector<std::string> allow_op;  // Globs.
  std::vector<std::string> deny_op;   // Globs.
  bool deny_unsafe = false;
  std::optional<uint64_t> max_bytes;
  std::optional<uint64_t> max_ops;
  bool no_dynamic_shapes = false;
  std::vector<ElementType> allow_type;
  std::optional<std::string> baseline;  // A path.
  // Further runtimes to check, after `target`.
  std::vector<Target> more_targets = {};
  std::optional<uint64_t> max_arena = {};
  std::optional<uint64_t> max_macs = {};
  // A rule that could not be checked in full is a finding.
  bool strict = true;
  // `deny_unsafe` implies it.
  bool no_unread_models = false;
  // Each is true if that list was given, so that an empty one allows nothing.
  bool has_allow_op = false;
  bool has_allow_type = false;
  std::vector<std::string> exclude = {};
  // Applied in order.
  std::vector<PolicyOverride> overrides = {};
  std::vector<Waiver> waivers = {};

  bool limits_ops() const { return has_allow_op || !allow_op.empty(); }
  bool limits_types() const { return has_allow_type || !allow_type.empty(); }
  bool refuses_unread() const { return no_unread_models || deny_unsafe; }

  bool operator==(const Policy&) const = default;
};

// A flag, and the key of a policy file that does the same.
struct PolicySetting {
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

std::span<const PolicySetting> PolicySettings();

// The rules that are set, such as "max-runtime 2.14" and "no-select-ops".
std::vector<std::string> DescribePolicy(const Policy& policy);

absl::Status ApplyOverride(const PolicyOverride& changes, Policy& policy);

// Adds the JSON policy at `path`, as schemas/policy.schema.json describes it.
absl::Status ReadPolicy(const std::string& path, Policy& policy);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_AUDIT_POLICY_H_
