#include "libtoco_log/training/output_specs.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/json/parse_json.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/tensor/spec/spec_json.h"
#include "libtoco_log/src/training/policy/policy_model.h"
#include "libtoco_log/src/training/policy/tflite_backend.h"

namespace toco_log {
namespace {

absl::StatusOr<LoggedFeatureSpec> ToOutputSpec(const Json& entry) {
  if (!entry.contains("logging_name") || !entry["logging_name"].is_string() ||
      entry["logging_name"].get<std::string>().empty()) {
    return InvalidError("it needs a string 'logging_name'");
  }
  if (!entry.contains("tensor_spec"))
    return InvalidError("it needs a 'tensor_spec'");
  TOCO_ASSIGN_OR_RETURN(const TensorSpec spec,
                        ToTensorSpec(entry["tensor_spec"]));
  using enum ElementType;
  if (spec.type() != kInt64 && spec.type() != kInt32 &&
      spec.type() != kFloat32) {
    return InvalidError(
        "{}: only int64_t, int32_t and float are supported, not {}",
        spec.name(), spec.type_name());
  }
  return LoggedFeatureSpec{.spec = spec, .logging_name = entry["logging_name"]};
}

absl::StatusOr<std::vector<LoggedFeatureSpec>> ParseOutputSpecs(
    std::string_view text, std::string_view decision) {
  TOCO_ASSIGN_OR_RETURN(const Json json, ParseJson(text));
  if (!json.is_array())
    return InvalidError("expected an array of {{logging_name, tensor_spec}}");
  if (json.empty())
    return InvalidError(
        "the list is empty; its first entry has to be the decision");
  std::vector<LoggedFeatureSpec> outputs;
  std::set<std::string> names;
  for (const Json& entry : json) {
    const std::string place = fmt::format("entry {}", outputs.size());
    TOCO_ASSIGN_OR_RETURN(LoggedFeatureSpec output,
                          WithContext(place, ToOutputSpec(entry)));
    if (!names.insert(output.key()).second) {
      return InvalidError("{}: an earlier entry is logged as '{}' too", place,
                          output.key());
    }
    outputs.push_back(std::move(output));
  }
  if (decision.empty() || outputs.front().key() == decision) return outputs;
  return InvalidError(
      "entry 0: the first output has to be the decision '{}', not '{}'",
      decision, outputs.front().key());
}

absl::StatusOr<const Tensor*> FindOutput(const Subgraph& graph,
                                         const TensorSpec& spec) {
  const std::string name = spec.port() == 0
                               ? spec.name()
                               : fmt::format("{}:{}", spec.name(), spec.port());
  const auto tensor = std::ranges::find(graph.tensors, name, &Tensor::name);
  if (tensor == graph.tensors.end()) {
    return InvalidError("the graph has no op '{}' with a port {}", spec.name(),
                        spec.port());
  }
  if (tensor->type != spec.type()) {
    return InvalidError("the graph gives {}, not {}",
                        ElementTypeName(tensor->type), spec.type_name());
  }
  if (tensor->shape &&
      !FitsShape(spec, {tensor->shape->begin(), tensor->shape->end()})) {
    return InvalidError("the graph gives the shape [{}], not {}",
                        Join(*tensor->shape, ","), spec.Describe());
  }
  return &*tensor;
}

}  // namespace

bool FitsShape(const TensorSpec& spec, const std::vector<int64_t>& shape) {
  return std::ranges::equal(
      shape, spec.shape(),
      [](int64_t size, int64_t given) { return size < 0 || size == given; });
}

absl::StatusOr<std::vector<LoggedFeatureSpec>> LoadOutputSpecs(
    const std::string& model_dir, std::string_view expected_decision,
    const std::string& override_path) {
  const std::string path =
      override_path.empty() ? model_dir + "/output_spec.json" : override_path;
  TOCO_ASSIGN_OR_RETURN(const std::string text, ReadSmallText(path));
  return WithContext(path, ParseOutputSpecs(text, expected_decision));
}

absl::StatusOr<std::vector<std::string>> CheckOutputSpecs(
    const std::string& model_dir,
    const std::vector<LoggedFeatureSpec>& outputs) {
  if (const auto tflite = FindTflite(model_dir);
      tflite && !HasSavedModel(model_dir)) {
    TOCO_RETURN_IF_ERROR(LoadPlan(*tflite, outputs).status());
    return std::vector<std::string>();
  }
  LoadOptions options;
  options.graph.tags = {"serve"};
  options.graph.all_nodes = true;
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded,
                        LoadModel(model_dir, options));
  const Subgraph& graph = loaded.model.subgraphs.front();
  std::vector<std::string> unchecked;
  for (size_t index = 0; const LoggedFeatureSpec& output : outputs) {
    const std::string place =
        fmt::format("{}: entry {} ({})", model_dir, index++, output.key());
    TOCO_ASSIGN_OR_RETURN(const Tensor* tensor,
                          WithContext(place, FindOutput(graph, output.spec)));
    if (!tensor->shape) unchecked.push_back(output.key());
  }
  return unchecked;
}

}  // namespace toco_log
