#include "libtoco_log/src/report/dot/dot.h"

#include <chrono>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/process/process.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

// Graphviz reads backslashes and HTML entities in any label.
std::string Label(std::string_view text) {
  constexpr size_t kMaxBytes = 56;
  return absl::StrReplaceAll(EscapeForTerminal(KeepEnd(text, kMaxBytes)),
                             {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}});
}

// TOCO numbered its operators like this too.
std::string IdOf(const Picture& picture, size_t box) {
  return fmt::format("{}{:05}", picture.boxes[box].kind ? "op" : "port", box);
}

std::string BoxStatement(const Picture& picture, size_t index) {
  const Picture::Box& box = picture.boxes[index];
  std::string label = Label(box.title);
  std::string style = box.kind ? "" : " shape=ellipse class=port";
  if (box.kind && box.kind != OpKind::kBuiltIn) {
    const std::string_view kind = OpKindName(*box.kind);
    label += fmt::format(" ({})", kind);
    style = fmt::format(R"( class={} fillcolor="{}" penwidth=2)", kind,
                        box.kind == OpKind::kSelect ? "#ffd98a" : "#ffb3ab");
  }
  if (box.is_refused) {
    label += " (refused)";
    style = R"( class=refused fillcolor="#ffb3ab" penwidth=2)";
  }
  if (!box.name.empty()) label += "\\n" + Label(box.name);
  return fmt::format("  {} [label=\"{}\"{}];\n", IdOf(picture, index), label,
                     style);
}

}  // namespace

std::string ToDot(const Picture& picture) {
  std::string dot = R"(digraph model {
  graph [fontname=Helvetica fontsize=11 ranksep=0.3 bgcolor=transparent];
  node [fontname=Helvetica fontsize=11 shape=box style="rounded,filled" fillcolor="#eef2f7"];
  edge [fontname=Helvetica fontsize=9 arrowsize=0.7];
)";
  std::vector<std::string> groups(picture.groups.size());
  for (size_t box = 0; box < picture.boxes.size(); ++box) {
    groups[picture.boxes[box].group] += BoxStatement(picture, box);
  }
  for (size_t group = 0; group < groups.size(); ++group) {
    dot += group == 0 || groups[group].empty()
               ? groups[group]
               : fmt::format(
                     "subgraph cluster_{0} {{\n  label=\"{0} {1}\";\n{2}}}\n",
                     group, Label(picture.groups[group]), groups[group]);
  }
  for (const Picture::Arrow& arrow : picture.arrows) {
    dot += fmt::format("  {} -> {}", IdOf(picture, arrow.from),
                       IdOf(picture, arrow.to));
    if (arrow.is_call) dot += " [style=dashed]";
    if (!arrow.label.empty()) dot += " [label=\" " + Label(arrow.label) + "\"]";
    dot += ";\n";
  }
  return dot + "}\n";
}

absl::StatusOr<std::string> LayOut(const Picture& picture) {
  const std::string dot = ToDot(picture);
  std::string svg;
  ProcessOptions options;
  options.input = dot;
  options.read_output = [&](std::string_view part) {
    svg += part;
    return true;
  };
  options.read_errors = [](std::string_view /*warnings*/) { return true; };
  options.time_limit = std::chrono::seconds(20);
  TOCO_ASSIGN_OR_RETURN(const int status,
                        RunProcess({"dot", "-Tsvg"}, options));
  const size_t start = svg.find("<svg");
  if (status != 0 || start == std::string::npos) {
    return absl::InternalError(fmt::format("it exited with {}", status));
  }
  return svg.substr(start);
}

}  // namespace toco_log
