#include "libtoco_log/src/audit/checks/runtime_rule.h"

#include <fmt/format.h>

#include <optional>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/advice/op_remedies.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/ops/op_tables.h"
#include "libtoco_log/src/model/ops/release.h"

namespace toco_log {
namespace {

constexpr std::string_view kLiteRtPrefix = "litert-";

// Why a runtime of that release lacks the kernel for `use`, or "".
std::string DescribeTooNew(const OpUsage& use, std::string_view limit,
                           std::string_view claimed) {
  std::string_view release = limit;
  const bool is_litert = TakePrefix(kLiteRtPrefix, release);
  const auto first =
      (is_litert ? FirstLiteRtWith : FirstRuntimeWith)(use.op, use.version);
  if (!first) {
    return fmt::format(
        "The runtime that {} version {} needs is unknown: no release in our "
        "tables has its kernel (the file claims {}). "
        "Try the model on runtime {}, and if it loads, pass this result to the "
        "option 'baseline'.",
        use.op, use.version, claimed, limit);
  }
  // LiteRT adds kernels in patch releases, so its 2.1 stands only for 2.1.0.
  if (is_litert ? !IsEarlierRelease(release, *first)
                : ReleaseCovers(release, *first))
    return "";
  return fmt::format(
      "{0} version {1} needs runtime {2}{3}, and the limit is {4} (the file "
      "claims {5}). Convert with {6}, or raise the runtime to {2}{3}.",
      use.op, use.version, is_litert ? kLiteRtPrefix : "", *first, limit,
      claimed,
      is_litert ? "an older converter" : fmt::format("TensorFlow {}", limit));
}

}  // namespace

absl::Status CheckRuntimeLimit(std::string_view limit) {
  std::string_view release = limit;
  const bool is_litert = TakePrefix(kLiteRtPrefix, release);
  if (!IsReleaseNumber(release))
    return InvalidError(
        "'{}' is not a release number, such as 2.14 or litert-1.4", limit);
  if (is_litert && IsEarlierRelease(release, kFirstLiteRtRelease))
    return InvalidError(
        "'{}' is before {}{}, where the tables start; give the TensorFlow "
        "release that it was built from",
        limit, kLiteRtPrefix, kFirstLiteRtRelease);
  return absl::OkStatus();
}

void ApplyRuntimeRule(const std::string& limit, AuditRow& row) {
  const std::string claimed =
      row.stored_min_runtime.empty() ? "none" : row.stored_min_runtime;
  for (const auto* ops : {&row.ops, &row.unused_ops}) {
    for (const OpUsage& use : *ops) {
      if (use.kind != OpKind::kBuiltIn) continue;
      std::string message = DescribeTooNew(use, limit, claimed);
      if (message.empty()) continue;
      message =
          WithOpRemedies({.name = use.op, .version = use.version}, message);
      if (use.count == 0)
        message +=
            " No node uses it, but the interpreter resolves every op code.";
      row.findings.push_back({"max-runtime", use.op,
                              std::to_string(use.version), std::move(message)});
    }
  }
}

}  // namespace toco_log
