#include <string>
#include <vector>

#include "apps/common/output.h"
#include "apps/toco-log/commands.h"
#include "apps/toco-log/device_flags.h"
#include "apps/toco-log/model_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/device/check_view.h"
#include "libtoco_log/io/text/utf8.h"

namespace toco_log::cli {
namespace {

struct CheckFlags {
  ModelFlags model;
  CheckOptions options;
  Output output;
};

// Reasons and remedies are long, so each gets a line below its row.
Table ProblemTable(const DeviceCheck& check) {
  Table table("Problems", {{"Op"}, {"Nodes"}, {"Layer"}});
  for (const ProblemGroup& group : GroupProblems(check)) {
    const DeviceProblem& first = *group.front();
    std::string layer = first.layer;
    if (group.size() > 1)
      layer += fmt::format(" and {} more", group.size() - 1);
    const std::string nodes = DescribeNodes(group);
    table.AddRow(
        {first.op.empty() ? "-" : first.op, nodes.empty() ? "-" : nodes, layer},
        Style::kNotice);
    table.AddLine("  " + first.reason);
    table.AddLine("  Remedy: " + first.remedy);
  }
  return table;
}

std::string RenderCheck(const DeviceCheck& check, const Output& output) {
  std::string text =
      DescribeVerdict(check) + "\n\n" + output.Render(ProblemTable(check));
  for (const Table& table : DetailTables(check)) text += output.Render(table);
  for (const std::string& limit : DescribeLimits(check))
    text += EscapeForTerminal(limit) + '\n';
  return text;
}

absl::StatusOr<ExitStatus> CheckModel(const CheckFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded, flags.model.Load());
  TOCO_ASSIGN_OR_RETURN(const DeviceCheck check,
                        CheckAndNameFlags(loaded, flags.options));
  return flags.output.Write(flags.output.IsJson()
                                ? CheckAsJson(check)
                                : RenderCheck(check, flags.output),
                            check.verdict());
}

}  // namespace

void DeclareCheck(Flags& flags) {
  auto* values = flags.SetAction(CheckModel);
  flags.RequiredText("MODEL", "", values->model.path,
                     "A .tflite model or a bundle");
  flags
      .Choice("--target", TargetChoices(), values->options.target,
              "The runtime: the interpreter, TFLite Micro or the GPU delegate")
      .required = true;
  DeclareOwnOpsFlag(flags, values->options.own_ops);
  flags.Text("--member", "NAME", values->model.options.member,
             "The model to take from a bundle");
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
