#include "libtoco_log/src/report/text/check_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/device/problem_groups.h"
#include "libtoco_log/src/io/text/json.h"

namespace toco_log {
namespace {

Table ArenaTable(const Arena& arena) {
  Table table("Arena", {{"Part"}, {"Bytes", true}});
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

Table PartitionTable(const DeviceCheck& check) {
  std::vector<NodePlace> gpu;
  std::vector<NodePlace> cpu;
  for (size_t node = 0; node < check.nodes; ++node)
    (std::ranges::binary_search(check.gpu_nodes, node) ? gpu : cpu)
        .emplace_back(0, node);
  Table table("Partition", {{"Runs on"}, {"Count", true}, {"Nodes"}});
  table.AddRow({"GPU", FormatCount(gpu.size()), DescribeRanges(gpu)});
  table.AddRow({"CPU", FormatCount(cpu.size()), DescribeRanges(cpu)});
  return table;
}

OrderedJson PeakAsJson(const Arena& arena) {
  OrderedJson tensors = OrderedJson::array();
  for (const Arena::Buffer& buffer : arena.peak_buffers)
    tensors.push_back({{"name", buffer.name},
                       {"offset", buffer.offset},
                       {"bytes", buffer.bytes}});
  return {{"subgraph", arena.peak_subgraph},
          {"node", arena.peak_node},
          {"tensors", std::move(tensors)}};
}

}  // namespace

std::string DescribeVerdict(const DeviceCheck& check) {
  const std::string_view name = TargetName(check.target);
  const bool does_not_load =
      std::ranges::count(check.problems, "load", &DeviceProblem::cause) > 0;
  if (check.target == Target::kGpu && !does_not_load) {
    if (check.verdict().passed())
      return fmt::format("{} takes every node.", name);
    return fmt::format("{} takes {} of {}; the rest run on the CPU.", name,
                       FormatCount(check.gpu_nodes.size()),
                       Plural(check.nodes, "node"));
  }
  if (!check.problems.empty())
    return fmt::format("{} will not run this model: {}.", name,
                       Plural(check.problems.size(), "problem"));
  if (!check.verdict().passed())
    return fmt::format(
        "No problem was found for {}, but not all of this model could be "
        "checked.",
        name);
  if (!check.arena) return fmt::format("{} loads this model.", name);
  return fmt::format(
      "{} runs this model in an arena of {} bytes{}.", name,
      FormatCount(check.arena->bytes),
      check.arena->is_partial ? ", plus what your own kernels take" : "");
}

std::vector<Table> DetailTables(const DeviceCheck& check) {
  std::vector<Table> tables = {Table("Not checked", {{"No rule covers"}})};
  for (const std::string& op : check.not_checked) tables.front().AddRow({op});
  if (check.arena)
    tables.insert(tables.end(),
                  {ArenaTable(*check.arena), PeakTable(*check.arena)});
  if (check.target == Target::kGpu && !check.verdict().passed())
    tables.push_back(PartitionTable(check));
  return tables;
}

std::vector<std::string> DescribeLimits(const DeviceCheck& check) {
  std::vector<std::string> limits;
  switch (check.target) {
    case Target::kLiteRt:
      limits = {
          "This is for the built-in kernels of LiteRT as of August 2026, up to "
          "AllocateTensors.",
          "Not checked: what a kernel refuses only in Invoke, and sizes that "
          "depend on a resized input."};
      break;
    case Target::kMicro:
      limits = {
          "This is for the reference kernels as of August 2026, on a 32-bit "
          "device, with the arena aligned to 16 bytes.",
          "Vendors' kernels, such as CMSIS-NN, need scratch memory of their "
          "own. A MicroResourceVariables table is extra too.",
          "Not checked: failures that depend on the data, such as an index out "
          "of range."};
      break;
    case Target::kGpu:
      limits = {
          "This is for the delegate as of August 2026, with quantized ops "
          "allowed and one partition.",
          "Not checked: the limits of a device's driver, and nodes on the CPU "
          "whose output size depends on the data."};
      break;
  }
  if (!check.own_ops.empty())
    limits.push_back("The application's own kernels were taken on trust: " +
                     Join(check.own_ops, ", ") + ".");
  return limits;
}

namespace {

// Reasons and remedies are long, so each gets a line below its row.
Table ProblemTable(const DeviceCheck& check) {
  Table table("Problems", {{"Op"}, {"Nodes"}, {"Layer"}});
  for (const ProblemGroup& group : GroupProblems(check)) {
    const DeviceProblem& first = *group.front();
    std::string layer = first.layer;
    if (group.size() > 1)
      layer += fmt::format(" and {} more", group.size() - 1);
    const std::string nodes = DescribeNodes(group);
    table.AddRow(
        {first.op.empty() ? "-" : first.op, nodes.empty() ? "-" : nodes, layer},
        Style::kNotice);
    table.AddLine("  " + first.reason);
    table.AddLine("  Remedy: " + first.remedy);
  }
  return table;
}

}  // namespace

std::string RenderCheck(const DeviceCheck& check, const ViewStyle& style) {
  std::string text =
      DescribeVerdict(check) + "\n\n" + style.Render(ProblemTable(check));
  for (const Table& table : DetailTables(check)) text += style.Render(table);
  for (const std::string& limit : DescribeLimits(check))
    text += EscapeForTerminal(limit) + '\n';
  return text;
}

std::string CheckAsJson(const DeviceCheck& check) {
  OrderedJson problems = OrderedJson::array();
  for (const DeviceProblem& one : check.problems) {
    problems.push_back({{"subgraph", OrNull(one.subgraph)},
                        {"node", OrNull(one.node)},
                        {"op", one.op},
                        {"layer", one.layer},
                        {"cause", one.cause},
                        {"reason", one.reason},
                        {"remedy", one.remedy}});
  }
  OrderedJson json = {{"target", TargetKey(check.target)},
                      {"ok", check.verdict().passed()},
                      {"problems", std::move(problems)},
                      {"not_checked", check.not_checked},
                      {"own_ops", check.own_ops}};
  if (check.target == Target::kMicro) {
    json["arena_bytes"] =
        check.arena ? OrderedJson(check.arena->bytes) : nullptr;
    json["head_bytes"] =
        check.arena ? OrderedJson(check.arena->head_bytes) : nullptr;
    json["peak"] = check.arena ? PeakAsJson(*check.arena) : nullptr;
  }
  if (check.target == Target::kGpu) {
    json["nodes"] = check.nodes;
    json["gpu_nodes"] = check.gpu_nodes;
  }
  return JsonLine(std::move(json));
}

}  // namespace toco_log
