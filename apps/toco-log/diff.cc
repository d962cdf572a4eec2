#include "libtoco_log/conversion/diff.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-log/commands.h"
#include "apps/toco-log/model_flags.h"
#include "libtoco_log/base/number_text.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/text/table.h"

namespace toco_log::cli {
namespace {

struct DiffFlags {
  std::string before;
  std::string after;
  LoadOptions load;
  Output output;
  FailOn fail_on = FailOn::kAny;
};

using Wording = std::pair<std::string_view, std::string_view>;

// Labels for the table. Any other change is shown by its JSON name.
constexpr auto kWordings = std::to_array<Wording>({
    {"op_added", "op added"},
    {"op_removed", "op removed"},
    {"op_count", "count"},
    {"op_kind", "kind"},
    {"op_version", "version"},
    {"unused_op", "unused op added"},
    {"packed_file", "packed file"},
    {"runtime", "runtime needed"},
    {"stored_runtime", "runtime claimed"},
    {"ops", "size in ops"},
    {"bytes", "size in bytes"},
});

Table ChangeTable(const ModelDiff& diff) {
  Table table("", {{"Change"}, {"Of"}, {"Before"}, {"After"}, {"Breaking"}});
  const auto or_dash = [](const std::string& text) {
    return text.empty() ? "-" : text;
  };
  for (const ModelDiff::Change& change : diff.changes()) {
    std::string name = change.change();
    for (const auto& [key, wording] : kWordings) {
      if (key == change.change()) name = wording;
    }
    table.AddRow({name, change.subject(), or_dash(change.before()),
                  or_dash(change.after()), change.breaking() ? "yes" : ""},
                 change.breaking() ? Style::kNotice : Style::kPlain);
  }
  return table;
}

std::string DescribeDiff(const ModelDiff& diff) {
  if (diff.inconclusive())
    return "No breaking change was found, but one may lie in what was not "
           "checked.";
  if (!diff.breaking()) return "No change is breaking.";
  return Plural(std::ranges::count_if(diff.changes(),
                                      &ModelDiff::Change::breaking),
                "breaking change") +
         ".";
}

std::string Render(const ModelDiff& diff, const Output& output) {
  std::string text;
  if (!diff.different()) {
    text = "No differences.\n";
  } else if (diff.weights_only()) {
    text = "Only the weights differ.\n";
  } else {
    text = output.Render(ChangeTable(diff)) + "\n" + DescribeDiff(diff) + "\n";
  }
  if (!diff.not_checked().empty()) text += "\nNot checked:\n";
  for (const std::string& what : diff.not_checked())
    text += "- " + output.Escape(what) + "\n";
  return text;
}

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
                                : Render(diff, flags.output),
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
