#include "libtoco_log/model/graph_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/model/tensorflow/graph_attributes.h"
#include "libtoco_log/src/model/tensorflow/graph_file.h"
#include "libtoco_log/src/model/tensorflow/graph_signatures.h"
#include "libtoco_log/src/model/tensorflow/subgraph_builder.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

std::vector<std::string_view> TensorsOf(const std::vector<GraphPort>& ports) {
  std::vector<std::string_view> tensors;
  tensors.reserve(ports.size());
  for (const GraphPort& port : ports) tensors.push_back(port.tensor);
  return tensors;
}

// Signatures share tensors.
void RemoveRepeats(Indices& indices) {
  std::unordered_set<int32_t> seen;
  Indices once;
  for (const int32_t index : indices) {
    if (seen.insert(index).second) once.push_back(index);
  }
  indices = std::move(once);
}

class GraphReader {
 public:
  GraphReader(const tf::MetaGraph& source, SizeBudget& budget,
              ModelFormat format, const GraphOptions& options)
      : source_(source),
        options_(options),
        context_{.library = GraphLibrary(source_), .budget = budget} {
    context_.model.format = format;
  }

  absl::StatusOr<Model> Read() && {
    Model& model = context_.model;
    model.converter_version =
        ToValidUtf8(source_.meta_info_def().tensorflow_version());
    TOCO_RETURN_IF_ERROR(ReadTopLevel());
    TOCO_RETURN_IF_ERROR(ReadCalledFunctions());
    if (ReadsAllNodes()) {
      context_.library.CallAll();
      TOCO_RETURN_IF_ERROR(ReadCalledFunctions());
    }
    return std::move(model);
  }

 private:
  bool UsesSignatures() const {
    return context_.model.format == ModelFormat::kSavedModel &&
           options_.outputs.empty();
  }

  bool ReadsAllNodes() const {
    return options_.all_nodes ||
           (!UsesSignatures() && options_.outputs.empty());
  }

  absl::Status ReadTopLevel() {
    TOCO_ASSIGN_OR_RETURN(const GraphScope scope,
                          GraphScope::Index(source_.graph_def().node()));
    std::vector<GraphEntry> entries;
    if (UsesSignatures()) {
      TOCO_ASSIGN_OR_RETURN(entries, SignatureEntries(source_, options_));
    } else {
      TOCO_ASSIGN_OR_RETURN(entries.emplace_back(),
                            OutputEntry(scope, options_));
    }
    NeededNodes walk(scope);
    for (const GraphEntry& entry : entries) {
      if (ReadsAllNodes()) break;
      TOCO_RETURN_IF_ERROR(context_.budget.Spend(
          walk.Add(TensorsOf(entry.outputs), TensorsOf(entry.inputs))));
    }
    const std::vector<bool> needed =
        ReadsAllNodes() ? std::vector<bool>(scope.nodes().size(), true)
                        : walk.flags();
    if (!UsesSignatures()) AddPlaceholders(scope, needed, entries.front());

    SubgraphBuilder builder(scope, context_);
    TOCO_RETURN_IF_ERROR(builder.AddNodes(needed));
    for (const GraphEntry& entry : entries) {
      TOCO_RETURN_IF_ERROR(AddEntry(entry, scope, builder));
    }
    RemoveRepeats(builder.subgraph().inputs);
    RemoveRepeats(builder.subgraph().outputs);
    context_.model.subgraphs.push_back(std::move(builder.subgraph()));
    if (UsesSignatures() && context_.model.signatures.empty() &&
        !options_.all_nodes) {
      context_.model.warnings.emplace_back(
          "the SavedModel has no signature to follow; see the option "
          "'all-nodes'");
    }
    return absl::OkStatus();
  }

  static void AddPlaceholders(const GraphScope& scope,
                              const std::vector<bool>& needed,
                              GraphEntry& entry) {
    for (int index = 0; index < scope.nodes().size(); ++index) {
      const tf::Node& node = scope.nodes()[index];
      if (needed[index] &&
          (node.op() == "Placeholder" || node.op() == "_Arg")) {
        entry.inputs.push_back({.name = node.name(), .tensor = node.name()});
      }
    }
  }

  absl::Status AddEntry(const GraphEntry& entry, const GraphScope& scope,
                        SubgraphBuilder& builder) {
    if (UsesSignatures() && entry.key.empty()) return absl::OkStatus();
    Signature signature;
    signature.key = entry.key;
    absl::Status status = AddPorts(entry.inputs, scope, builder,
                                   builder.subgraph().inputs, signature.inputs);
    status.Update(AddPorts(entry.outputs, scope, builder,
                           builder.subgraph().outputs, signature.outputs));
    if (entry.key.empty()) return status;
    context_.model.signatures.push_back(std::move(signature));
    return WithContext("signature '" + entry.key + "'", status);
  }

  absl::Status AddPorts(const std::vector<GraphPort>& sources,
                        const GraphScope& scope, SubgraphBuilder& builder,
                        Indices& indices, std::vector<Signature::Port>& ports) {
    for (const GraphPort& source : sources) {
      if (const auto node = scope.Find(NodeReference(source.tensor).node)) {
        const OpDefinition* op =
            context_.library.Definition(scope.nodes()[*node].op());
        if (op != nullptr && op->outputs.empty()) continue;
      }
      TOCO_ASSIGN_OR_RETURN(const int32_t index,
                            builder.Resolve(source.tensor));
      indices.push_back(index);
      ports.push_back({.name = ToValidUtf8(source.name), .tensor = index});
      if (source.info == nullptr) continue;
      Tensor& tensor = builder.subgraph().tensors[index];
      if (!tensor.shape && source.info->has_tensor_shape()) {
        tensor.shape = ToShape(source.info->tensor_shape());
      }
      if (tensor.type == ElementType::kUnknown) {
        SetType(source.info->dtype(), tensor);
      }
    }
    return absl::OkStatus();
  }

  // Each function may add more to the list.
  absl::Status ReadCalledFunctions() {
    const std::vector<const tf::Function*>& called = context_.library.called();
    while (context_.model.subgraphs.size() <= called.size()) {
      const tf::Function& function =
          *called[context_.model.subgraphs.size() - 1];
      const std::string place =
          "function '" + function.signature().name() + "'";
      TOCO_RETURN_IF_ERROR(WithContext(place, ReadFunction(function)));
    }
    return absl::OkStatus();
  }

  absl::Status ReadFunction(const tf::Function& function) {
    TOCO_ASSIGN_OR_RETURN(const GraphScope scope,
                          GraphScope::Index(function.node_def()));
    SubgraphBuilder builder(scope, context_);
    Subgraph& subgraph = builder.subgraph();
    subgraph.name = ToValidUtf8(function.signature().name());
    TOCO_RETURN_IF_ERROR(builder.AddArguments(function));
    TOCO_RETURN_IF_ERROR(
        builder.AddNodes(std::vector<bool>(scope.nodes().size(), true)));

    std::unordered_map<std::string_view, std::string_view> results;
    for (const tf::Function::Result& result : function.ret()) {
      results.emplace(result.key(), result.value());
    }
    for (const auto& output : function.signature().output_arg()) {
      // A result that is not set still gets a tensor, to keep the positions.
      auto index = static_cast<int32_t>(subgraph.tensors.size());
      if (results.contains(output.name())) {
        TOCO_ASSIGN_OR_RETURN(index, builder.Resolve(results[output.name()]));
      } else {
        subgraph.tensors.emplace_back();
      }
      subgraph.outputs.push_back(index);
    }
    context_.model.subgraphs.push_back(std::move(subgraph));
    return absl::OkStatus();
  }

  const tf::MetaGraph& source_;
  const GraphOptions& options_;
  GraphContext context_;
};

}  // namespace

absl::StatusOr<Model> ReadGraph(const Bytes& wire, ModelFormat format,
                                const GraphOptions& options) {
  google::protobuf::Arena arena;
  TOCO_ASSIGN_OR_RETURN(const ParsedGraph parsed,
                        ParseGraph(wire, format, arena));
  TOCO_ASSIGN_OR_RETURN(const tf::MetaGraph* source,
                        format == ModelFormat::kSavedModel
                            ? PickMetaGraph(parsed, options)
                            : parsed.meta_graphs.front());
  const tf::Graph& graph = source->graph_def();
  if (graph.node().empty() && graph.library().function().empty())
    return InvalidError("the graph has no node");
  SizeBudget budget(parsed.bytes);
  TOCO_ASSIGN_OR_RETURN(Model model,
                        GraphReader(*source, budget, format, options).Read());
  model.file_bytes = wire.size();
  model.meta_graph_count = parsed.meta_graphs.size();
  return model;
}

absl::Status ForEachMetaGraph(const Bytes& wire,
                              const std::function<absl::Status(Model)>& visit) {
  constexpr ModelFormat kFormat = ModelFormat::kSavedModel;
  google::protobuf::Arena arena;
  TOCO_ASSIGN_OR_RETURN(const ParsedGraph parsed,
                        ParseGraph(wire, kFormat, arena));
  SizeBudget budget(parsed.bytes);
  for (size_t index = 0; const tf::MetaGraph* source : parsed.meta_graphs) {
    TOCO_ASSIGN_OR_RETURN(const auto entries, SignatureEntries(*source, {}));
    GraphOptions options;
    options.all_nodes =
        std::ranges::all_of(entries, &std::string::empty, &GraphEntry::key);
    TOCO_ASSIGN_OR_RETURN(
        Model model,
        WithContext(fmt::format("meta graph {}", index++),
                    GraphReader(*source, budget, kFormat, options).Read()));
    TOCO_RETURN_IF_ERROR(visit(std::move(model)));
  }
  return absl::OkStatus();
}

}  // namespace toco_log
