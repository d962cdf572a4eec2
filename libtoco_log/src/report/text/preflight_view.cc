#include "libtoco_log/src/report/text/preflight_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "libtoco_log/src/report/text/errors_view.h"

namespace toco_log {
namespace {

Table NodeTable(const Preflight& result, bool all, const ViewStyle& style) {
  constexpr int kMaxNodesPerOp = 3;
  Table table("", {{"Op"}, {"Kind"}, {"Node"}, {"Because"}});
  const auto& nodes = result.nodes();
  for (int first = 0, end = 0; first < nodes.size(); first = end) {
    while (end < nodes.size() && nodes[end].op() == nodes[first].op()) ++end;
    const int shown = all ? end : std::min(end, first + kMaxNodesPerOp);
    for (int index = first; index < shown; ++index) {
      const Preflight::Node& node = nodes[index];
      std::string reason = node.reason();
      if (reason.empty()) reason = "no built-in has it";
      if (node.node_op() != node.op()) reason += "; from " + node.node_op();
      table.AddRow({node.op(), node.kind(), node.node(), reason});
    }
    if (shown < end) {
      table.AddRow({"", "",
                    style.name_options(fmt::format(
                        "... and {} more (the option 'all')", end - shown))});
    }
  }
  return table;
}

}  // namespace

std::string RenderPreflight(const Preflight& result, bool all,
                            const ViewStyle& style) {
  const std::string caveat = fmt::format(
      "This is a prediction for TensorFlow {}'s converter, which was not "
      "run.\n",
      result.predicted_for());
  if (result.nodes().empty()) {
    return "No op should need a select or custom kernel.\n" + caveat;
  }
  std::string text = style.Render(NodeTable(result, all, style));
  for (const Preflight::Remedy& remedy : result.remedies()) {
    text += '\n';
    text += FormatAdvice({remedy.subject(), remedy.text(), remedy.python()});
  }
  return text + "\n" + caveat;
}

}  // namespace toco_log
