// A misspelled op in a rule matches nothing, so the rule would always pass.

#ifndef LIBTOCO_LOG_SRC_AUDIT_CHECKS_OP_SPELLING_H_
#define LIBTOCO_LOG_SRC_AUDIT_CHECKS_OP_SPELLING_H_

#include <string_view>

#include "absl/status/status.h"

namespace toco_log {

// Fails, with the right spelling, if `glob` matches no known op but nearly
// does. Other names are taken for custom ops.
absl::Status CheckOpSpelling(std::string_view glob);

// Checks the spelling of an op that is allowed, where a mistake only makes a
// rule stricter. Custom ops are often named like built-ins, as in "Gelu", so
// this fails only for a built-in's letters in one case, as in "conv_2d" or
// "CONV2D".
absl::Status CheckAllowedOpSpelling(std::string_view glob);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_CHECKS_OP_SPELLING_H_
