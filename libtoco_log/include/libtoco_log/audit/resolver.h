#ifndef LIBTOCO_LOG_AUDIT_RESOLVER_H_
#define LIBTOCO_LOG_AUDIT_RESOLVER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/device/target.h"
#include "libtoco_log/model/op_usage.h"

namespace toco_log {

struct ResolverOptions {
  Target target = Target::kMicro;
  // The header declares Register<name>Ops and, for Micro, <name>OpResolver.
  std::string name = "Model";
  // Globs for ops without a kernel that the application registers itself.
  std::vector<std::string> own_ops;
  // The arena's size, for Micro. If set, the header also declares
  // k<name>ArenaSize.
  std::optional<uint64_t> arena_bytes = {};
};

struct Resolver {
  // C++ source. Empty if anything is missing.
  std::string header;
  // A sentence for each op that has no kernel.
  std::vector<std::string> missing;
};

// An op resolver for `ops`, which may come from many models.
absl::StatusOr<Resolver> MakeResolver(std::vector<OpUsage> ops,
                                      const ResolverOptions& options);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_AUDIT_RESOLVER_H_
