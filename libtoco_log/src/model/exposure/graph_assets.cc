#include "libtoco_log/src/model/exposure/graph_assets.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/src/model/tensorflow/graph_attributes.h"
#include "libtoco_log/src/model/tensorflow/graph_scope.h"

namespace toco_log {
namespace {

// A node or an argument, in a function or, for "", at the top level.
using Place = std::pair<std::string_view, std::string_view>;

using AssetNodes = std::set<std::string, std::less<>>;

// The top-level nodes that the loader feeds with a file in assets/.
AssetNodes FindAssetNodes(const tf::MetaGraph& graph) {
  AssetNodes nodes;
  const auto add = [&](const tf::MetaGraph::Asset& asset) {
    if (asset.filename().find('/') != std::string::npos) return;
    nodes.emplace(NodeReference(asset.tensor_info().name()).node);
  };
  std::ranges::for_each(graph.asset_file_def(), add);
  // The loader reads the collection only if that list is empty.
  if (!graph.asset_file_def().empty()) return nodes;
  for (const tf::MetaGraph::Collection& collection : graph.collection_def()) {
    if (collection.key() != "saved_model_assets") continue;
    for (const auto& packed : collection.value().packed_list().value()) {
      tf::MetaGraph::Asset asset;
      if (asset.ParseFromString(packed.value())) add(asset);
    }
  }
  return nodes;
}

// Traces where each value may come from. One with no source could be anything.
class Provenance {
 public:
  Provenance(const tf::MetaGraph& graph, AssetNodes assets)
      : assets_(std::move(assets)) {
    const auto& functions = graph.graph_def().library().function();
    for (const tf::Function& function : functions) {
      signatures_.emplace(function.signature().name(), &function.signature());
    }
    AddNodes("", graph.graph_def().node());
    for (const tf::Function& function : functions) {
      AddNodes(function.signature().name(), function.node_def());
    }
  }

  std::set<const tf::Node*> AssetReaders() const {
    std::set<const tf::Node*> nodes;
    for (const auto& [node, file_name] : readers_) {
      if (IsOnlyAssets(file_name)) nodes.insert(node);
    }
    return nodes;
  }

 private:
  bool IsOnlyAssets(const Place& start) const {
    // Real models need only a few.
    constexpr size_t kMaxPlaces = 256;
    std::vector<Place> places = {start};
    for (size_t next = 0; next < places.size();) {
      const Place place = places[next++];
      if (place.first.empty() && assets_.contains(place.second)) continue;
      const auto found = sources_.find(place);
      if (found == sources_.end() ||
          places.size() + found->second.size() > kMaxPlaces)
        return false;
      places.insert(places.end(), found->second.begin(), found->second.end());
    }
    return true;
  }

  void AddNodes(std::string_view scope, const GraphScope::Nodes& nodes) {
    for (const tf::Node& node : nodes) {
      const auto input = [&](int index) {
        if (index >= node.input_size()) return Place(scope, "");
        return Place(scope, NodeReference(node.input(index)).node);
      };
      const std::string& op = node.op();
      if (op == "Identity" || op == "ReadVariableOp") {
        sources_[{scope, node.name()}].push_back(input(0));
      } else if (op == "AssignVariableOp") {
        sources_[input(0)].push_back(input(1));
      } else if (op.starts_with("InitializeTableFromTextFile")) {
        readers_.emplace_back(&node, input(1));
      }
      const bool is_plain_call =
          op.ends_with("PartitionedCall") || signatures_.contains(op);
      std::vector<std::string_view> callees = NamedFunctions(node);
      callees.emplace_back(op);
      for (const std::string_view callee : callees) {
        const auto signature = signatures_.find(callee);
        if (signature == signatures_.end()) continue;
        // TensorFlow's own initializers take a table and a file name or two.
        constexpr int kMaxArguments = 16;
        const auto& arguments = signature->second->input_arg();
        for (int index = 0; index < std::min(arguments.size(), kMaxArguments);
             ++index) {
          sources_[{callee, arguments[index].name()}].push_back(
              is_plain_call ? input(index) : Place());
        }
      }
    }
  }

  std::map<std::string_view, const tf::OpDef*> signatures_;
  std::map<Place, std::vector<Place>> sources_;
  AssetNodes assets_;
  std::vector<std::pair<const tf::Node*, Place>> readers_;
};

}  // namespace

std::set<const tf::Node*> FindAssetReaders(const tf::MetaGraph& graph) {
  AssetNodes assets = FindAssetNodes(graph);
  if (assets.empty()) return {};
  return Provenance(graph, std::move(assets)).AssetReaders();
}

}  // namespace toco_log
