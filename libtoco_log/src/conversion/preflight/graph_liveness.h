#ifndef LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_LIVENESS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_LIVENESS_H_

#include <vector>

#include "libtoco_log/src/conversion/preflight/graph_wiring.h"

namespace toco_log {

// For each step, whether an output or an effect depends on it. The converter
// drops the others, and it drops assertions.
std::vector<bool> FindLiveSteps(const GraphWiring& graph);

// Whether `step` changes the variable that is its first input.
bool WritesVariable(const GraphWiring::Step& step);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_LIVENESS_H_
