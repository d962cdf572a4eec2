#ifndef LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_RULES_H_
#define LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_RULES_H_

#include <optional>
#include <string>
#include <vector>

#include "libtoco_log/src/conversion/preflight/graph_traits.h"
#include "libtoco_log/src/conversion/preflight/graph_wiring.h"
#include "libtoco_log/src/conversion/preflight/op_verdicts.h"

namespace toco_log {

// The verdicts that depend on more than one op: control flow, variables,
// tables, tensor lists and fusions. scripts/preflight/rule_models.py has a
// model for each, which a test runs through the real converter.
class GraphRules {
 public:
  // `steps` are those that are left after folding. The first two arguments must
  // outlive this object.
  GraphRules(const GraphWiring& graph, const std::vector<Traits>& traits,
             const std::vector<const GraphWiring::Step*>& steps);

  // Nothing if no rule is about `step`.
  std::optional<OpVerdict> Judge(const GraphWiring::Step& step) const;

 private:
  std::string ListObstacle(const GraphWiring::Step& step) const;
  OpVerdict JudgeList(const GraphWiring::Step& step) const;
  std::optional<OpVerdict> JudgeVariable(const GraphWiring::Step& step) const;
  bool AddsAxisToDynamicSizes(const GraphWiring::Step& step) const;
  bool KeepsItsShape(const GraphWiring::Step& step) const;
  bool IsPartOfGelu(const GraphWiring::Step& step) const;

  const GraphWiring& graph_;
  const std::vector<Traits>& traits_;
  // The converter uses built-ins for variables, tables or lists only if it can
  // do so throughout the model. Each string is the reason why it cannot, or
  // empty.
  std::string variable_obstacle_;
  std::string table_obstacle_;
  std::string list_obstacle_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_PREFLIGHT_GRAPH_RULES_H_
