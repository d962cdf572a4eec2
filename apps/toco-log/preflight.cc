#include "libtoco_log/conversion/preflight.h"

#include <fmt/format.h>

#include <string>

#include "apps/common/output.h"
#include "apps/toco-log/commands.h"
#include "apps/toco-log/model_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/advice.h"
#include "libtoco_log/io/text/table.h"

namespace toco_log::cli {
namespace {

struct PreflightFlags {
  ModelFlags model;
  Output output;
  bool all = false;
};

Table NodeTable(const Preflight& result, bool all) {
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
      table.AddRow(
          {"", "", fmt::format("... and {} more (--all)", end - shown)});
    }
  }
  return table;
}

std::string Render(const Preflight& result, const PreflightFlags& flags) {
  const std::string caveat = fmt::format(
      "This is a prediction for TensorFlow {}'s converter, which was not "
      "run.\n",
      result.predicted_for());
  if (result.nodes().empty()) {
    return "No op should need a select or custom kernel.\n" + caveat;
  }
  std::string text = flags.output.Render(NodeTable(result, flags.all));
  for (const Preflight::Remedy& remedy : result.remedies()) {
    text += '\n';
    text += FormatAdvice({remedy.subject(), remedy.text(), remedy.python()});
  }
  return text + "\n" + caveat;
}

absl::StatusOr<ExitStatus> Predict(const PreflightFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded, flags.model.Load());
  TOCO_ASSIGN_OR_RETURN(const Preflight result,
                        WithContext(loaded.name, RunPreflight(loaded.model)));
  return flags.output.Write(flags.output.IsJson()
                                ? EncodeProto(result, ProtoEncoding::kJson)
                                : Render(result, flags),
                            VerdictOf(result));
}

}  // namespace

void DeclarePreflight(Flags& flags) {
  auto* values = flags.SetAction(Predict);
  values->model.Declare(flags, /*required=*/true);
  values->output.Declare(flags, {Format::kTable, Format::kJson});
  flags.Switch("--all", values->all, "List every node, not only three per op");
}

}  // namespace toco_log::cli
