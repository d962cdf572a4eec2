#include "libtoco_log/conversion/diff.h"

#include <string>

#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-log/commands.h"
#include "apps/toco-log/model_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/report/text/diff_view.h"

namespace toco_log::cli {
namespace {

struct DiffFlags {
  std::string before;
  std::string after;
  LoadOptions load;
  Output output;
  FailOn fail_on = FailOn::kAny;
};

absl::StatusOr<ExitStatus> Compare(const DiffFlags& flags) {
  if (flags.before == "-" && flags.after == "-") {
    return InvalidError("the two inputs cannot both be '-'");
  }
  TOCO_ASSIGN_OR_RETURN(const ModelOrLog before,
                        LoadModelOrLog(flags.before, flags.load));
  TOCO_ASSIGN_OR_RETURN(const ModelOrLog after,
                        LoadModelOrLog(flags.after, flags.load));
  TOCO_RETURN_IF_ERROR(
      CheckLoadFlags(flags.load, {ModelOf(before), ModelOf(after)}));
  TOCO_ASSIGN_OR_RETURN(const ModelDiff diff, Diff(before, after));
  const Verdict verdict = VerdictOf(diff, flags.fail_on);
  if (verdict.outcome() == Verdict::Outcome::kUnchecked) ReportReasons(verdict);
  return flags.output.Write(flags.output.IsJson()
                                ? EncodeProto(diff, ProtoEncoding::kJson)
                                : RenderDiff(diff, flags.output.style()),
                            verdict);
}

}  // namespace

void DeclareDiff(Flags& flags) {
  auto* values = flags.SetAction(Compare);
  values->load.keep_weights = true;
  flags.RequiredText("A", "", values->before, "A model or a log");
  flags.RequiredText("B", "", values->after,
                     "The model or log to compare it with");
  values->output.Declare(flags,
                         {Format::kTable, Format::kJson, Format::kMarkdown});
  flags.Choice<FailOn>(
      "--fail-on", {{"any", FailOn::kAny}, {"breaking", FailOn::kBreaking}},
      values->fail_on,
      "Exit with 1 on any difference (default), or only if a change may break "
      "an app");
  DeclareLoadFlags(flags, values->load);
}

}  // namespace toco_log::cli
