#include "libtoco_log/src/model/tensorflow/graph_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <string_view>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/proto/wire_pruner.h"
#include "proto/tensorflow_graph.pb.h"

namespace toco_log {
namespace {

namespace pb = google::protobuf;
using Tags = std::set<std::string_view>;

template <typename Message>
absl::StatusOr<Bytes> TextToWire(const Bytes& text, bool keep_weights) {
  constexpr size_t kMaxStringBytes = 1024;
  pb::Arena arena;
  Message& message = *Message::default_instance().New(&arena);
  TOCO_RETURN_IF_ERROR(DecodeForeignText(
      text, keep_weights ? SIZE_MAX : kMaxStringBytes, message));
  TOCO_ASSIGN_OR_RETURN(std::string wire,
                        EncodeProto(message, ProtoEncoding::kBinary));
  return Bytes(std::move(wire));
}

}  // namespace

absl::StatusOr<Bytes> GraphTextToWire(const Bytes& text, ModelFormat format,
                                      bool keep_weights) {
  if (format == ModelFormat::kSavedModel)
    return TextToWire<tf::SavedModel>(text, keep_weights);
  if (format == ModelFormat::kMetaGraph)
    return TextToWire<tf::MetaGraph>(text, keep_weights);
  return TextToWire<tf::Graph>(text, keep_weights);
}

absl::StatusOr<ParsedGraph> ParseGraph(const Bytes& wire, ModelFormat format,
                                       pb::Arena& arena) {
  auto& saved = *tf::SavedModel::default_instance().New(&arena);
  pb::Message* root = &saved;
  if (format == ModelFormat::kMetaGraph) {
    root = saved.add_meta_graphs();
  } else if (format != ModelFormat::kSavedModel) {
    root = saved.add_meta_graphs()->mutable_graph_def();
  }
  const BulkyMessage tensor = {
      .type = tf::Tensor::descriptor(),
      .last_kept_field = tf::Tensor::kTensorShapeFieldNumber,
      .offset_field = tf::Tensor::kSourceOffsetFieldNumber,
      .size_field = tf::Tensor::kSourceSizeFieldNumber};
  TOCO_ASSIGN_OR_RETURN(const std::string pruned,
                        PruneWire(wire, *root->GetDescriptor(), tensor));
  TOCO_RETURN_IF_ERROR(DecodeProto(pruned, ProtoEncoding::kBinary, *root));
  const auto& graphs = saved.meta_graphs();
  if (graphs.empty()) {
    return DamageError("the SavedModel is cut short: it has no meta graph");
  }
  return ParsedGraph{{graphs.pointer_begin(), graphs.pointer_end()},
                     pruned.size()};
}

absl::StatusOr<const tf::MetaGraph*> PickMetaGraph(
    const ParsedGraph& parsed, const GraphOptions& options) {
  const Tags asked(options.tags.begin(), options.tags.end());
  if (asked.empty() && parsed.meta_graphs.size() == 1)
    return parsed.meta_graphs.front();
  const Tags wanted = asked.empty() ? Tags{"serve"} : asked;
  std::vector<const tf::MetaGraph*> supersets;
  std::vector<std::string> choices;
  for (const tf::MetaGraph* graph : parsed.meta_graphs) {
    const auto& list = graph->meta_info_def().tags();
    const Tags tags(list.begin(), list.end());
    if (tags == wanted) return graph;
    if (std::ranges::includes(tags, wanted)) supersets.push_back(graph);
    choices.push_back(fmt::format("'{}'", Join(tags, ",")));
  }
  if (supersets.size() == 1) return supersets.front();
  if (options.first_if_unsure) {
    return (supersets.empty() ? parsed.meta_graphs : supersets).front();
  }
  return InvalidError(
      "no single meta graph has the tags '{}'; pick one with the option "
      "'tags': {}",
      Join(wanted, ","), Join(choices, ", "));
}

}  // namespace toco_log
