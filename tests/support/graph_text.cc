#include "tests/support/graph_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "absl/strings/ascii.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/model/tensorflow/graph_file.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

std::string ShapeField(std::string_view shape) {
  std::string text = "shape {";
  for (const auto size : Split(shape.substr(1, shape.size() - 2), ',')) {
    text += fmt::format(" dim {{ size: {} }}", size);
  }
  return text + " }";
}

std::string ValueField(std::string_view name, std::string_view value) {
  if (name == "shapes") return "list { " + ShapeField(value) + " }";
  if (name == "value") {
    return fmt::format("tensor {{ dtype: DT_INT32 tensor_{} int_val: {} }}",
                       ShapeField("[1]"), value);
  }
  if (name == "Tout" || name == "Tin")
    return fmt::format("list {{ type: [{}] }}", value);
  if (value.starts_with("DT_")) return fmt::format("type: {}", value);
  if (value.starts_with('[')) return ShapeField(value);
  if (value.starts_with('@'))
    return fmt::format("func {{ name: '{}' }}", value.substr(1));
  if (value == "true" || value == "false") return fmt::format("b: {}", value);
  if (absl::ascii_isdigit(value.front())) return fmt::format("i: {}", value);
  return fmt::format("s: '{}'", value);
}

}  // namespace

std::string Nodes(std::string_view lines, std::string_view field) {
  std::string text;
  for (const std::string_view line : Split(lines, '\n')) {
    const std::vector<std::string_view> words = Split(line, ' ');
    if (words.empty()) continue;
    text += fmt::format("{} {{ name: '{}' op: '{}'", field, words[0], words[1]);
    for (size_t index = 2; index < words.size(); ++index) {
      const auto [name, value] = SplitOnce(words[index], '=');
      text += value.empty()
                  ? fmt::format(" input: '{}'", name)
                  : fmt::format(" attr {{ key: '{}' value {{ {} }} }}",
                                name == "shapes" ? "_output_shapes" : name,
                                ValueField(name, value));
    }
    text += " }\n";
  }
  return text;
}

std::string Function(std::string_view name, std::string_view arguments,
                     std::string_view lines, std::string_view results) {
  std::string signature = fmt::format("name: '{}'", name);
  for (const std::string_view argument : Split(arguments, ' ')) {
    signature +=
        fmt::format(" input_arg {{ name: '{}' type: DT_FLOAT }}", argument);
  }
  std::string body = Nodes(lines, "node_def");
  for (int index = 0; const std::string_view result : Split(results, ' ')) {
    signature +=
        fmt::format(" output_arg {{ name: 'r{}' type: DT_FLOAT }}", index);
    body += fmt::format("ret {{ key: 'r{}' value: '{}' }}\n", index++, result);
  }
  return fmt::format("function {{ signature {{ {} }}\n{} }}\n", signature,
                     body);
}

std::string Library(std::string_view functions) {
  return fmt::format("library {{\n{}}}\n", functions);
}

std::string SignatureDef(std::string_view key, std::string_view input,
                         std::string_view output) {
  return fmt::format(
      "signature_def {{ key: '{}' value {{ inputs {{ key: 'in' value {{ name: "
      "'{}' }} }} "
      "outputs {{ key: 'out' value {{ name: '{}' }} }} }} }}\n",
      key, input, output);
}

std::string MetaGraph(std::string_view tags, std::string_view graph,
                      std::string_view signatures) {
  return fmt::format(
      "meta_graphs {{ meta_info_def {{ tags: ['{}'] }} graph_def "
      "{{\n{}}}\n{}}}\n",
      fmt::join(Split(tags, ','), "', '"), graph, signatures);
}

absl::StatusOr<LoadedModel> LoadContent(std::string_view content,
                                        const LoadOptions& options) {
  const TempDir dir;
  return LoadModel(dir.Write("model", content), options);
}

std::string Wire(std::string_view text) {
  const ModelFormat format = IdentifyFile(text) == FileKind::kSavedModelText
                                 ? ModelFormat::kSavedModel
                                 : ModelFormat::kGraphDef;
  return std::string(ValueOf(GraphTextToWire(Bytes(std::string(text)), format,
                                             /*keep_weights=*/true))
                         .view());
}

}  // namespace toco_log::test
