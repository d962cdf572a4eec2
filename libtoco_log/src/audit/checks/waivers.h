#ifndef LIBTOCO_LOG_SRC_AUDIT_CHECKS_WAIVERS_H_
#define LIBTOCO_LOG_SRC_AUDIT_CHECKS_WAIVERS_H_

#include <atomic>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/audit/audit_row.h"
#include "libtoco_log/audit/policy.h"
#include "libtoco_log/src/audit/store/glob_set.h"
#include "libtoco_log/src/audit/store/path_globs.h"

namespace toco_log {

// Fails unless `waiver` has a reason, a rule that findings have, and a real
// date if any.
absl::Status CheckWaiver(const Waiver& waiver);

// Applies a policy's waivers, from any thread, and remembers which were used.
class Waivers {
 public:
  // `waivers` must outlive this object. They expire by the real clock.
  static absl::StatusOr<Waivers> Create(const std::vector<Waiver>& waivers);

  // Moves the findings that are waived to `waived_findings`.
  void Apply(const Location& model, AuditRow& row);

  // A sentence for each waiver that has expired and, if `with_unused`, for each
  // that has waived nothing.
  std::vector<std::string> Warnings(bool with_unused) const;

 private:
  Waivers(const std::vector<Waiver>& waivers, std::string today)
      : waivers_(&waivers),
        globs_(GlobSet::OfPaths(waivers)),
        today_(std::move(today)),
        is_used_(waivers.size()) {}

  bool HasExpired(const Waiver& waiver) const {
    return !waiver.expires.empty() && waiver.expires < today_;
  }

  const std::vector<Waiver>* waivers_;
  GlobSet globs_;
  std::string today_;
  std::vector<std::atomic<bool>> is_used_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_CHECKS_WAIVERS_H_
