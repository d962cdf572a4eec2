#ifndef LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_TRAITS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_TRAITS_H_

#include <vector>

#include "libtoco_log/src/conversion/preflight/axis_set.h"
#include "libtoco_log/src/conversion/preflight/graph_wiring.h"

namespace toco_log {

// What the converter can know of a tensor once it has frozen the variables,
// folded constants and inferred shapes.
struct Traits {
  // True unless the value is a constant.
  bool varies = false;
  // Its shape is not static. A function may have been traced for more shapes
  // than it is called with, so the shape in the graph does not decide this.
  bool dynamic = false;
  // It is a list that is filled item by item, not just cut from a tensor.
  bool built_list = false;
  // The axes whose sizes it cannot infer, even if the graph records them.
  AxisSet lost_sizes = 0;

  bool operator==(const Traits&) const = default;
};

// The axes of `tensor` whose sizes the converter does not know.
AxisSet DynamicAxes(const Tensor& tensor, const Traits& traits);

// The traits of each value, in linear time. A function that is called from
// several places gets the union of their traits.
std::vector<Traits> InferTraits(const GraphWiring& graph);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_TRAITS_H_
