#include "libtoco_log/src/report/text/interface_view.h"

#include <fmt/format.h>

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/model/ports.h"

namespace toco_log {
namespace {

// Where lists are cut short without --all.
constexpr int kMaxSignatures = 8;
constexpr int kMaxPorts = 8;
constexpr int kMaxChannels = 4;
constexpr int kMaxPackedFiles = 8;

std::string ChannelList(const auto& values, ListLimit limit) {
  const int shown = limit.Shown(values.size(), kMaxChannels);
  return JoinFormatted(std::span(values.data(), shown), " ") +
         (shown < values.size() ? " ..." : "");
}

// A line each for how its values are stored, and for what they mean.
std::vector<std::string> PortDetails(const ModelSummary::Tensor& port,
                                     ListLimit limit) {
  std::vector<std::string> lines;
  if (port.scale() != 0)
    lines.push_back(fmt::format("scale {}, zero point {}", port.scale(),
                                port.zero_point()));
  if (port.has_calibrated_min())
    lines.push_back(fmt::format("calibrated from {:.4g} to {:.4g}",
                                port.calibrated_min(), port.calibrated_max()));
  if (port.has_channel_axis())
    lines.push_back(fmt::format("scales {} and zero points {} along axis {}",
                                ChannelList(port.channel_scales(), limit),
                                ChannelList(port.channel_zero_points(), limit),
                                port.channel_axis()));
  std::vector<std::string> meaning;
  if (!port.content().empty()) meaning.push_back(port.content());
  if (!port.mean().empty() || !port.std().empty())
    meaning.push_back(fmt::format("mean {}, std {}",
                                  ChannelList(port.mean(), limit),
                                  ChannelList(port.std(), limit)));
  if (!port.label_file().empty())
    meaning.push_back((port.labels() == 0 ? "no labels read"
                                          : Plural(port.labels(), "label")) +
                      " in " + port.label_file());
  if (!meaning.empty()) lines.push_back(Join(meaning, "; "));
  return lines;
}

void AddPorts(Direction direction, const auto& ports, ListLimit limit,
              Table& table) {
  const std::string name(DirectionName(direction));
  const int shown = limit.Shown(ports.size(), kMaxPorts);
  for (int position = 0; position < shown; ++position) {
    const ModelSummary::Tensor& port = ports[position];
    table.AddRow(
        {"  " + name, port.name(), port.type(), port.shape(),
         port.has_index() ? fmt::format("index {}", port.index()) : ""});
    for (const std::string& line : PortDetails(port, limit))
      table.AddLine("    " + line);
  }
  limit.AddOmitted(ports.size() - shown, "more " + name, table);
}

}  // namespace

Table SignatureTable(const ModelSummary& summary, ListLimit limit) {
  Table table("", {{}, {}, {}, {}, {}});
  const int shown = limit.Shown(summary.signatures_size(), kMaxSignatures);
  for (int index = 0; index < shown; ++index) {
    const ModelSummary::Signature& signature = summary.signatures(index);
    std::string title = signature.key().empty()
                            ? fmt::format("Subgraph {} (no named signature)",
                                          signature.subgraph())
                            : "Signature " + signature.key();
    if (summary.signatures_size() > 1 && signature.macs() > 0)
      title += ", " + Plural(signature.macs(), "MAC");
    if (signature.kv_cache_bytes() > 0)
      title += ", KV cache of " + FormatBytes(signature.kv_cache_bytes());
    table.AddLine(std::move(title), Style::kHeading);
    AddPorts(Direction::kInput, signature.inputs(), limit, table);
    AddPorts(Direction::kOutput, signature.outputs(), limit, table);
  }
  limit.AddOmitted(summary.signatures_size() - shown, "more signature", table);
  return table;
}

Table PackedFileTable(const ModelSummary& summary, ListLimit limit) {
  Table table("", {{"Packed file"}, {"Bytes", true}});
  const int shown = limit.Shown(summary.packed_files_size(), kMaxPackedFiles);
  for (int index = 0; index < shown; ++index) {
    const ModelSummary::PackedFile& file = summary.packed_files(index);
    table.AddRow({file.name(), FormatCount(file.bytes())});
  }
  limit.AddOmitted(summary.packed_files_size() - shown, "more file", table);
  return table;
}

}  // namespace toco_log
