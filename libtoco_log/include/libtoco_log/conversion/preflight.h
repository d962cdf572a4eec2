// Predicts what TensorFlow's converter will make of a graph. docs/preflight.md
// has the method, and how often it is right.

#ifndef LIBTOCO_LOG_CONVERSION_PREFLIGHT_H_
#define LIBTOCO_LOG_CONVERSION_PREFLIGHT_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/verdict.h"
#include "libtoco_log/model/model.h"
#include "proto/preflight.pb.h"

namespace toco_log {

// One select or custom op that an operator of a graph will turn into.
struct KernelNeed {
  size_t subgraph = 0;
  size_t node = 0;
  OpKind kind = OpKind::kSelect;
  std::string op;
  // See Preflight.Node.reason.
  std::string reason;
};

// The kernels that `graph` will need, in the order of its operators. `graph` is
// one for which IsGraph holds.
std::vector<KernelNeed> PredictKernels(const Model& graph);

// Predicts the kernels, and gathers them by op. It is an error if `model` is
// converted already, or has nothing to convert.
absl::StatusOr<Preflight> RunPreflight(const Model& model);

// Failed if a node needs a select or custom kernel.
Verdict VerdictOf(const Preflight& preflight);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CONVERSION_PREFLIGHT_H_
