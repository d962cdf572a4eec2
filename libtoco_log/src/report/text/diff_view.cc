#include "libtoco_log/src/report/text/diff_view.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "libtoco_log/src/base/number_text.h"

namespace toco_log {
namespace {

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

}  // namespace

std::string RenderDiff(const ModelDiff& diff, const ViewStyle& style) {
  std::string text;
  if (!diff.different()) {
    text = "No differences.\n";
  } else if (diff.weights_only()) {
    text = "Only the weights differ.\n";
  } else {
    text = style.Render(ChangeTable(diff)) + "\n" + DescribeDiff(diff) + "\n";
  }
  if (!diff.not_checked().empty()) text += "\nNot checked:\n";
  for (const std::string& what : diff.not_checked())
    text += "- " + style.Escape(what) + "\n";
  return text;
}

}  // namespace toco_log
