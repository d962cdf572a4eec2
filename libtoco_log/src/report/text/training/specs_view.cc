#include "libtoco_log/src/report/text/training/specs_view.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "libtoco_log/src/tensor/spec/spec_json.h"

namespace toco_log {
namespace {

// For each InputSource, its name in JSON and its text in the table.
constexpr auto kSourceWords =
    std::to_array<std::pair<const char*, const char*>>({
        {"feature", "yes"},
        {"training_only", "no; it is only for training, and gets zeros"},
        {"unread", "no, but the policy does not read it"},
        {"missing", "NO"},
        {"mismatched", "NOT with this type and shape"},
    });

// The words for the worst source that any of the compilers is to `input`.
const auto& SourceWords(const CheckedPolicy& policy, const PolicyInput& input) {
  InputSource worst = InputSource::kFeature;
  for (const LogSchema& compiler : policy.compilers)
    worst = std::max(worst, MatchInput(input, compiler.features).source);
  return kSourceWords[static_cast<size_t>(worst)];
}

}  // namespace

std::string SpecsAsJson(const CheckedPolicy& policy) {
  OrderedJson outputs;
  for (const LoggedFeatureSpec& output : policy.outputs)
    outputs.push_back({{"logging_name", output.key()},
                       {"tensor_spec", SpecJson(output.spec)}});
  if (policy.compilers.empty()) return JsonLine(std::move(outputs));
  OrderedJson inputs = OrderedJson::array();
  for (const PolicyInput& input : *policy.inputs) {
    inputs.push_back(
        {{"feature", input.feature()},
         {"op", input.op},
         {"type", ElementTypeName(input.type)},
         {"shape", input.shape ? OrderedJson(*input.shape) : OrderedJson()},
         {"source", SourceWords(policy, input).first}});
  }
  return JsonLine({{"outputs", std::move(outputs)},
                   {"inputs", std::move(inputs)},
                   {"findings", policy.findings}});
}

std::string SpecsAsText(const CheckedPolicy& policy, const ViewStyle& style) {
  Table outputs("Outputs", {{"Logged as"}, {"Op"}, {"Port", true}, {"Tensor"}});
  for (const LoggedFeatureSpec& output : policy.outputs) {
    outputs.AddRow({output.key(), output.spec.name(),
                    std::to_string(output.spec.port()),
                    output.spec.Describe()});
  }
  if (!policy.inputs) {
    return style.Render(outputs) +
           "Not checked against a graph: that takes a folder with a "
           "model.tflite or a SavedModel.\n";
  }
  Table inputs("Inputs", {{"Feature"}, {"Tensor"}});
  if (!policy.compilers.empty()) inputs.columns.push_back({"Sent"});
  for (const PolicyInput& input : *policy.inputs) {
    std::vector cells = {std::string(input.feature()), input.Describe()};
    if (!policy.compilers.empty())
      cells.emplace_back(SourceWords(policy, input).second);
    inputs.AddRow(std::move(cells));
  }
  std::string text = style.Render(outputs) + "They match the graph.\n\n" +
                     style.Render(inputs);
  if (policy.compilers.empty()) {
    text += style.name_options(
        "Not checked against a compiler: that takes the option 'advisor' or a "
        "log.\n");
  } else if (policy.findings.empty()) {
    text += "The compiler sends every feature that the policy needs.\n";
  }
  return text;
}

}  // namespace toco_log
