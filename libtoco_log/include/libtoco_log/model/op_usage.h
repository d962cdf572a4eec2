#ifndef LIBTOCO_LOG_MODEL_OP_USAGE_H_
#define LIBTOCO_LOG_MODEL_OP_USAGE_H_

#include <compare>
#include <cstdint>
#include <string>

#include "libtoco_log/model/model.h"

namespace toco_log {

// How often a model has one version of an op.
struct OpUsage {
  std::string op;
  OpKind kind = OpKind::kBuiltIn;
  int32_t version = 0;  // 0 in a graph.
  int64_t count = 0;

  auto operator<=>(const OpUsage&) const = default;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_MODEL_OP_USAGE_H_
