// What the converter makes of one op, from tables/op_verdicts.tsv.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_OP_VERDICTS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_OP_VERDICTS_H_

#include <string>
#include <string_view>
#include <vector>

#include "libtoco_log/src/conversion/preflight/graph_traits.h"
#include "libtoco_log/src/conversion/preflight/graph_wiring.h"

namespace toco_log {

// The ops that a step turns into, beyond built-ins.
struct OpVerdict {
  std::vector<std::string_view> select = {};
  std::vector<std::string_view> custom = {};
  // See Preflight.Node.reason.
  std::string reason = {};
};

OpVerdict LookUpVerdict(const GraphWiring::Step& step, const GraphWiring& graph,
                        const std::vector<Traits>& traits);

// For an op that stays as it is: select if TensorFlow's kernel can be used,
// else custom.
OpVerdict Unconverted(std::string_view op, std::string reason = "");

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_OP_VERDICTS_H_
