
#include <algorithm>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/exposure/exposure.h"
#include "libtoco_log/src/model/exposure/file_attributes.h"
#include "libtoco_log/src/model/exposure/graph_assets.h"
#include "libtoco_log/src/model/exposure/keras_metadata.h"
#include "libtoco_log/src/model/tensorflow/graph_attributes.h"
#include "libtoco_log/src/model/tensorflow/graph_file.h"
#include "libtoco_log/src/model/tensorflow/graph_library.h"
#include "libtoco_log/src/model/tensorflow/graph_scope.h"
#include "libtoco_log/src/model/tensorflow/graph_signatures.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

using NodeSet = std::set<const tf::Node*>;

bool SavesCheckpoint(std::string_view op) {
  return op == "SaveV2" || op == "Save" || op == "SaveSlices" ||
         op == "MergeV2Checkpoints";
}

bool RestoresCheckpoint(std::string_view op) {
  return op == "RestoreV2" || op == "Restore" || op == "RestoreSlice";
}

// "save/", or "save_1/" for a second Saver.
bool IsInDefaultSaverScope(std::string_view name) {
  if (!TakePrefix("save", name)) return false;
  if (TakePrefix("_", name) && !TakeNumber<unsigned>(name)) return false;
  return name.starts_with('/');
}

// For one meta graph of a SavedModel, the nodes that each way of running it
// reaches: signatures, initializers, the restore op and loaded objects.
class Reachability {
 public:
  static absl::StatusOr<Reachability> Find(const tf::MetaGraph& graph) {
    TOCO_ASSIGN_OR_RETURN(const GraphScope scope,
                          GraphScope::Index(graph.graph_def().node()));
    TOCO_ASSIGN_OR_RETURN(const auto entries, SignatureEntries(graph, {}));
    std::vector<std::string_view> called;
    std::vector<std::string_view> initializing;
    for (const GraphEntry& entry : entries) {
      for (const GraphPort& port : entry.outputs) {
        (entry.key.empty() ? initializing : called).push_back(port.tensor);
      }
    }
    for (const tf::MetaGraph::Collection& collection : graph.collection_def()) {
      if (collection.key() == "saved_model_main_op" ||
          collection.key() == "legacy_init_op") {
        const auto& names = collection.value().node_list().value();
        initializing.insert(initializing.end(), names.begin(), names.end());
      }
    }
    std::vector<std::string_view> all;
    for (const tf::Node& node : scope.nodes()) all.emplace_back(node.name());

    Reachability found;
    found.from_signatures_ = Reach(graph, scope, called);
    found.from_initializers_ = Reach(graph, scope, initializing);
    found.from_restore_op_ =
        Reach(graph, scope, {graph.saver_def().restore_op_name()});
    found.from_top_level_ = Reach(graph, scope, all);
    std::vector<std::string_view> functions;
    for (const auto& function : graph.object_graph_def().concrete_functions()) {
      functions.emplace_back(function.key());
    }
    found.from_objects_ = Reach(graph, scope, {}, functions);
    found.asset_readers_ = FindAssetReaders(graph);
    found.has_standard_ops_ = true;
    return found;
  }

  // For a checkpoint's meta graph, of which users can run any node. Only those
  // in the name scope of a Saver are taken to be the Saver's.
  static absl::StatusOr<Reachability> FindForCheckpoint(
      const tf::MetaGraph& graph) {
    TOCO_ASSIGN_OR_RETURN(const GraphScope scope,
                          GraphScope::Index(graph.graph_def().node()));
    const std::string& restore_op = graph.saver_def().restore_op_name();
    const std::string_view saver_scope =
        std::string_view(restore_op).substr(0, restore_op.rfind('/') + 1);
    std::vector<std::string_view> others;
    for (const tf::Node& node : scope.nodes()) {
      const bool is_in_scope =
          !saver_scope.empty() && node.name().starts_with(saver_scope);
      if (!is_in_scope && !IsInDefaultSaverScope(node.name()))
        others.emplace_back(node.name());
    }
    Reachability found;
    found.from_signatures_ = Reach(graph, scope, others);
    found.from_restore_op_ = Reach(graph, scope, {restore_op});
    found.has_standard_ops_ = graph.has_saver_def();
    return found;
  }

  // Whether `node` is a checkpoint or asset op that every SavedModel has, and
  // that runs only during the usual save, restore or initialization.
  bool IsStandardFileOp(const tf::Node& node) const {
    // Users can call the functions of a loaded object as well as signatures.
    if (!has_standard_ops_ || from_signatures_.contains(&node) ||
        (from_objects_.contains(&node) && !from_top_level_.contains(&node))) {
      return false;
    }
    const bool at_start = from_initializers_.contains(&node);
    const bool at_load = at_start || from_restore_op_.contains(&node);
    if (SavesCheckpoint(node.op())) return !at_load;
    if (RestoresCheckpoint(node.op())) return !at_start;
    return node.op().starts_with("InitializeTableFromTextFile") &&
           (!at_load || asset_readers_.contains(&node));
  }

 private:
  static NodeSet Reach(const tf::MetaGraph& graph, const GraphScope& scope,
                       std::vector<std::string_view> fetched,
                       const std::vector<std::string_view>& functions = {}) {
    NeededNodes needed(scope);
    needed.Add(std::move(fetched));
    NodeSet reached;
    GraphLibrary library(graph);
    const auto add = [&](const tf::Node& node) {
      reached.insert(&node);
      // A function that is missing cannot run.
      library.CallByName(node.op());
      for (const std::string_view name : NamedFunctions(node))
        library.CallByName(name);
    };
    for (const std::string_view name : functions) library.CallByName(name);
    for (int index = 0; index < scope.nodes().size(); ++index) {
      if (needed.flags()[index]) add(scope.nodes()[index]);
    }
    for (size_t next = 0; next < library.called().size();) {
      for (const tf::Node& node : library.called()[next++]->node_def())
        add(node);
    }
    return reached;
  }

  NodeSet from_signatures_;
  NodeSet from_initializers_;
  NodeSet from_restore_op_;
  NodeSet from_top_level_;
  NodeSet from_objects_;
  NodeSet asset_readers_;
  bool has_standard_ops_ = false;
};

}  // namespace

absl::StatusOr<ExposedOps> FindExposedGraphOps(const LoadedModel& graph) {
  google::protobuf::Arena arena;
  TOCO_ASSIGN_OR_RETURN(const ParsedGraph parsed,
                        ParseGraph(graph.data, graph.model.format, arena));
  ExposedOps node_by_op;
  for (const tf::MetaGraph* meta_graph : parsed.meta_graphs) {
    Reachability reachability;
    if (graph.model.format == ModelFormat::kSavedModel) {
      TOCO_ASSIGN_OR_RETURN(reachability, Reachability::Find(*meta_graph));
      for (const auto& object : meta_graph->object_graph_def().nodes())
        TOCO_RETURN_IF_ERROR(
            AddKerasLambda(object.user_object().metadata(), node_by_op));
    } else if (graph.model.format == ModelFormat::kMetaGraph) {
      TOCO_ASSIGN_OR_RETURN(reachability,
                            Reachability::FindForCheckpoint(*meta_graph));
    }
    const auto add_all = [&](const GraphScope::Nodes& nodes) {
      for (const tf::Node& node : nodes) {
        if (!reachability.IsStandardFileOp(node) && !NamesNoFile(node))
          node_by_op.try_emplace(ToValidUtf8(node.op()),
                                 ToValidUtf8(node.name()));
      }
    };
    const tf::Graph& graph_def = meta_graph->graph_def();
    add_all(graph_def.node());
    for (const tf::Function& function : graph_def.library().function())
      add_all(function.node_def());
  }
  if (graph.open_sibling)
    TOCO_RETURN_IF_ERROR(AddKerasLambdas(graph.open_sibling, node_by_op));
  return node_by_op;
}

}  // namespace toco_log
