// The converter discards the shapes that a graph records, and infers them
// again. It follows fewer ops than Python did while it traced the graph, so a
// size that is static in the graph can be dynamic to the converter.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_LOST_SIZES_H_
#define LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_LOST_SIZES_H_

#include <vector>

#include "libtoco_log/src/conversion/preflight/graph_traits.h"
#include "libtoco_log/src/conversion/preflight/graph_wiring.h"

namespace toco_log {

// Sets Traits::lost_sizes from the other traits, in linear time. In doubt, a
// size is not lost.
void MarkLostSizes(const GraphWiring& graph, std::vector<Traits>& traits);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_LOST_SIZES_H_
