#ifndef LIBTOCO_LOG_SRC_AUDIT_CHECKS_BASELINE_H_
#define LIBTOCO_LOG_SRC_AUDIT_CHECKS_BASELINE_H_

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "absl/status/statusor.h"
#include "libtoco_log/audit/audit_row.h"

namespace toco_log {

// What an earlier result recorded: findings, the amounts by which models were
// over a budget, and files that could not be read.
class Baseline {
 public:
  static absl::StatusOr<Baseline> Read(const std::string& path);

  // Moves the findings that are recorded, and no larger now, to
  // `known_findings`.
  void Apply(AuditRow& row) const;

 private:
  // Location, rule, op and detail. Messages are ignored, as they may change.
  using Key = std::tuple<std::string, std::string, std::string, std::string>;

  std::map<Key, uint64_t> amounts_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_CHECKS_BASELINE_H_
