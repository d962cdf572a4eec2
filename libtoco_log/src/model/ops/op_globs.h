#ifndef LIBTOCO_LOG_SRC_MODEL_OPS_OP_GLOBS_H_
#define LIBTOCO_LOG_SRC_MODEL_OPS_OP_GLOBS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "libtoco_log/model/model.h"

namespace toco_log {

// If a glob matches the op, the length of the longest match without its stars,
// so that the more specific of two rules can win. A select op is matched with
// and without its prefix "Flex".
std::optional<size_t> MatchOp(const std::vector<std::string>& globs,
                              const std::string& op, OpKind kind);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_OPS_OP_GLOBS_H_
