#include "libtoco_log/src/report/text/arena_view.h"

#include <fmt/format.h>

#include <utility>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/device/problem_groups.h"
#include "libtoco_log/src/io/text/json.h"

namespace toco_log {
namespace {

Table PartsTable(const Arena& arena, std::string title) {
  Table table(std::move(title), {{"Part"}, {"Bytes", true}});
  table.AddRow({arena.has_offline_plan
                    ? "Activations and scratch, by the model's offline plan"
                    : "Activations and scratch",
                FormatCount(arena.head_bytes)});
  table.AddRow({"Persistent data", FormatCount(arena.tail_bytes)});
  table.AddRow(
      {"Needed only while loading, and padding",
       FormatCount(arena.bytes - arena.head_bytes - arena.tail_bytes)});
  table.AddRow({"Arena to declare", FormatCount(arena.bytes)});
  return table;
}

Table PeakTable(const Arena& arena) {
  constexpr size_t kMaxRows = 12;
  Table table("In use at the peak, node " +
                  DescribeRanges({{arena.peak_subgraph, arena.peak_node}}),
              {{"Bytes", true}, {"Offset", true}, {"Tensor"}});
  uint64_t other_bytes = 0;
  for (const Arena::Buffer& buffer : arena.peak_buffers) {
    if (table.rows.size() < kMaxRows) {
      table.AddRow(
          {FormatCount(buffer.bytes), FormatCount(buffer.offset), buffer.name});
    } else {
      other_bytes += buffer.bytes;
    }
  }
  if (arena.peak_buffers.size() > kMaxRows)
    table.AddRow(
        {FormatCount(other_bytes), "",
         fmt::format("{} more", arena.peak_buffers.size() - kMaxRows)});
  return table;
}

Table OverLimitTable(const Arena::Excess& excess) {
  constexpr size_t kMaxTensors = 6;
  Table table("Over the limit, with the persistent data",
              {{"Node", true},
               {"Op"},
               {"Bytes", true},
               {"Scratch", true},
               {"Layer, and the tensors in use"}});
  for (const Arena::NodeOverLimit& node : excess.nodes) {
    table.AddRow({std::to_string(node.node), node.op, FormatCount(node.bytes),
                  FormatCount(node.scratch_bytes), node.layer},
                 Style::kNotice);
    for (size_t index = 0; index < node.tensors.size(); ++index) {
      if (index == kMaxTensors) {
        table.AddRow(
            {"", "", "", "",
             fmt::format("  and {} more", node.tensors.size() - index)});
        break;
      }
      table.AddRow({"", "", FormatCount(node.tensors[index].bytes), "",
                    "  " + node.tensors[index].name});
    }
  }
  return table;
}

OrderedJson BuffersAsJson(const std::vector<Arena::Buffer>& buffers) {
  OrderedJson list = OrderedJson::array();
  for (const Arena::Buffer& buffer : buffers)
    list.push_back({{"name", buffer.name},
                    {"offset", buffer.offset},
                    {"bytes", buffer.bytes}});
  return list;
}

OrderedJson BudgetAsJson(uint64_t limit, const Arena::Excess& excess) {
  OrderedJson nodes = OrderedJson::array();
  for (const Arena::NodeOverLimit& node : excess.nodes)
    nodes.push_back({{"node", node.node},
                     {"op", node.op},
                     {"layer", node.layer},
                     {"bytes", node.bytes},
                     {"scratch_bytes", node.scratch_bytes},
                     {"tensors", BuffersAsJson(node.tensors)}});
  OrderedJson worst;
  if (excess.bytes_without_worst)
    worst = {{"subgraph", excess.worst_subgraph},
             {"node", excess.worst_node},
             {"layer", excess.worst_layer},
             {"arena_bytes_without", *excess.bytes_without_worst}};
  return {{"max_arena", limit},
          {"nodes_over", std::move(nodes)},
          {"worst", std::move(worst)}};
}

}  // namespace

std::vector<Table> ArenaTables(const Arena& arena, std::string title) {
  return {PartsTable(arena, std::move(title)),
          arena.excess && !arena.excess->nodes.empty() &&
                  arena.tail_bytes <= arena.limit
              ? OverLimitTable(*arena.excess)
              : PeakTable(arena)};
}

std::string DescribeWorstLayer(const Arena& arena) {
  if (arena.excess && arena.has_offline_plan)
    return "An offline plan fixes the buffers, so compile the model for less "
           "memory.";
  if (!arena.excess || !arena.excess->bytes_without_worst) return "";
  const Arena::Excess& excess = *arena.excess;
  const uint64_t least = *excess.bytes_without_worst;
  if (arena.tail_bytes > arena.limit || least >= arena.bytes)
    return fmt::format(
        "No single layer is the cause. The persistent data takes {} bytes, "
        "which grows with the number of nodes, channels and variables, and "
        "loading needs more for a moment.",
        FormatCount(arena.tail_bytes));
  return fmt::format(
      "The worst layer is node {}{}. If only that shrank, the arena could fall "
      "to {} bytes at best{}.",
      DescribeRanges({{excess.worst_subgraph, excess.worst_node}}),
      excess.worst_layer.empty() ? "" : ", " + excess.worst_layer,
      FormatCount(least),
      least > arena.limit ? ", so others have to shrink too" : "");
}

void AddArenaToJson(const std::optional<Arena>& arena, OrderedJson& json) {
  for (const char* key : {"arena_bytes", "head_bytes", "peak"})
    json[key] = nullptr;
  if (!arena) return;
  json["arena_bytes"] = arena->bytes;
  json["head_bytes"] = arena->head_bytes;
  json["peak"] = {{"subgraph", arena->peak_subgraph},
                  {"node", arena->peak_node},
                  {"tensors", BuffersAsJson(arena->peak_buffers)}};
  if (arena->limit)
    json["budget"] =
        BudgetAsJson(*arena->limit, arena->excess.value_or(Arena::Excess()));
}

}  // namespace toco_log
