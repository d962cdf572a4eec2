#include "libtoco_log/src/model/tensorflow/graph_signatures.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

// TensorFlow keeps the op that fills a model's tables among its signatures.
constexpr std::string_view kInitSignature = "__saved_model_init_op";

// A sparse or ragged tensor has a port for each of its parts.
std::vector<GraphPort> ToPorts(
    const google::protobuf::RepeatedPtrField<tf::Signature::Port>& list) {
  std::vector<GraphPort> ports;
  for (const tf::Signature::Port& port : list) {
    const auto add = [&](std::string_view part, const std::string& tensor) {
      if (tensor.empty()) return;
      ports.push_back({.name = ToValidUtf8(port.key()).append(part),
                       .tensor = tensor,
                       .info = part.empty() ? &port.value() : nullptr});
    };
    const tf::TensorInfo& info = port.value();
    add("", info.name());
    add("/values", info.coo_sparse().values_tensor_name());
    add("/indices", info.coo_sparse().indices_tensor_name());
    add("/dense_shape", info.coo_sparse().dense_shape_tensor_name());
    for (int index = 0;
         const auto& part : info.composite_tensor().components()) {
      add(fmt::format("/{}", index++), part.name());
    }
  }
  std::ranges::stable_sort(ports, {}, &GraphPort::name);
  return ports;
}

}  // namespace

absl::StatusOr<std::vector<GraphEntry>> SignatureEntries(
    const tf::MetaGraph& graph, const GraphOptions& options) {
  std::vector<GraphEntry> entries;
  std::vector<std::string> keys;
  for (const tf::MetaGraph::NamedSignature& signature : graph.signature_def()) {
    const bool is_init = signature.key() == kInitSignature;
    const std::string key = is_init ? "" : ToValidUtf8(signature.key());
    if (!is_init) keys.push_back(key);
    if (is_init || options.signatures.empty() ||
        std::ranges::count(options.signatures, key) > 0) {
      entries.push_back({.key = key,
                         .inputs = ToPorts(signature.value().inputs()),
                         .outputs = ToPorts(signature.value().outputs())});
    }
  }
  std::ranges::sort(keys);
  for (const std::string& key : options.signatures) {
    if (std::ranges::binary_search(keys, key)) continue;
    if (keys.empty()) keys.emplace_back("none");
    return InvalidError("no signature '{}'; the model has: {}", key,
                        Join(keys, ", "));
  }
  std::ranges::stable_sort(entries, {}, [](const GraphEntry& entry) {
    return std::pair(entry.key != "serving_default",
                     std::string_view(entry.key));
  });
  return entries;
}

absl::StatusOr<GraphEntry> OutputEntry(const GraphScope& scope,
                                       const GraphOptions& options) {
  GraphEntry entry;
  for (const std::string& name : options.outputs) {
    if (!scope.Find(NodeReference(name).node)) {
      return InvalidError("the option 'outputs': the graph has no node '{}'",
                          name);
    }
    entry.outputs.push_back({.name = name, .tensor = name});
  }
  if (!entry.outputs.empty()) return entry;

  std::vector<bool> used(scope.nodes().size());
  for (const tf::Node& node : scope.nodes()) {
    for (const std::string& input : node.input()) {
      if (const auto index = scope.Find(NodeReference(input).node)) {
        used[*index] = true;
      }
    }
  }
  for (int index = 0; index < scope.nodes().size(); ++index) {
    const tf::Node& node = scope.nodes()[index];
    if (used[index] || node.op() == "Placeholder") continue;
    entry.outputs.push_back({.name = node.name(), .tensor = node.name()});
  }
  return entry;
}

}  // namespace toco_log
