#ifndef LIBTOCO_LOG_CONVERSION_DIFF_H_
#define LIBTOCO_LOG_CONVERSION_DIFF_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "libtoco_log/base/verdict.h"
#include "libtoco_log/conversion/model_or_log.h"
#include "proto/model_diff.pb.h"

namespace toco_log {

// Compares everything that both sides record, except the time and the OS. A
// model must have been read with LoadOptions::keep_weights.
absl::StatusOr<ModelDiff> Diff(const ModelOrLog& before,
                               const ModelOrLog& after);

enum class FailOn : uint8_t { kAny, kBreaking };

// An inconclusive diff is unchecked, but only for kBreaking.
Verdict VerdictOf(const ModelDiff& diff, FailOn fail_on);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CONVERSION_DIFF_H_
