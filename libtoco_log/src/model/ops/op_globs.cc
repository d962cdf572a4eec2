#include "libtoco_log/src/model/ops/op_globs.h"

#include <fnmatch.h>

#include <algorithm>

#include "libtoco_log/src/model/ops/op_tables.h"

namespace toco_log {

std::optional<size_t> MatchOp(const std::vector<std::string>& globs,
                              const std::string& op, OpKind kind) {
  std::optional<size_t> best;
  for (const std::string& glob : globs) {
    const auto matches = [&](const std::string& name) {
      // fnmatch would stop at a NUL, and so let "ADD\0x" pass for "ADD".
      std::string whole = name;
      std::ranges::replace(whole, '\0', '\1');
      return glob == name || fnmatch(glob.c_str(), whole.c_str(), 0) == 0;
    };
    // Only a glob that starts with "Flex" sees the prefix. Otherwise "F*",
    // meant for FILL and FLOOR, would match every select op.
    if (matches(op) ||
        (kind == OpKind::kSelect && glob.starts_with(kSelectOpPrefix) &&
         matches(std::string(kSelectOpPrefix) + op))) {
      best = std::max(best.value_or(0),
                      glob.size() - std::ranges::count(glob, '*'));
    }
  }
  return best;
}

}  // namespace toco_log
