#include "libtoco_log/src/report/html/memory_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <span>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/text/markup.h"

namespace toco_log {
namespace {

constexpr double kLeft = 80;
constexpr double kWidth = 800;
constexpr double kTop = 24;
constexpr double kBottom = 200;

class MemoryChart {
 public:
  explicit MemoryChart(const Arena& arena)
      : arena_(arena),
        // A limit is for the whole arena, so each bar then stands on the
        // persistent data.
        base_(arena.limit ? arena.tail_bytes : 0),
        top_(std::max({base_ + arena.head_bytes, arena.limit.value_or(0),
                       uint64_t{1}})) {}

  std::string Draw() && {
    DrawBars();
    DrawLabel(kLeft - 8, kTop + 4, "end", FormatBytes(top_));
    DrawLabel(kLeft - 8, kBottom, "end", "0");
    DrawLabel(kLeft, kBottom + 18, "start", "node 0");
    DrawLabel(kLeft + kWidth, kBottom + 18, "end",
              fmt::format("node {}", arena_.live_bytes.size() - 1));
    svg_ += fmt::format(R"(<path d="M{0} {1}h{2}M{0} {3}h{2}"/>)", kLeft, kTop,
                        kWidth, kBottom);
    if (arena_.limit) {
      svg_ += fmt::format(R"(<path class="limit" d="M{} {:.1f}h{}"/>)", kLeft,
                          Y(*arena_.limit), kWidth);
      DrawLabel(kLeft + kWidth, Y(*arena_.limit) - 5, "end",
                "limit " + FormatBytes(*arena_.limit));
    }
    if (arena_.excess) LabelNodes(*arena_.excess);
    return R"(<svg class="memory" viewBox="0 0 900 228" role="img" aria-label="Bytes in use at each node">)" +
           svg_ + "</svg>";
  }

 private:
  double X(size_t node) const {
    return kLeft + (kWidth * static_cast<double>(node) /
                    static_cast<double>(arena_.live_bytes.size()));
  }
  double Y(uint64_t bytes) const {
    return kBottom - ((kBottom - kTop) * static_cast<double>(bytes) /
                      static_cast<double>(top_));
  }

  // A bar for each node, or for each few of a long model.
  void DrawBars() {
    constexpr size_t kMaxBars = 400;
    const std::span<const uint64_t> live = arena_.live_bytes;
    const size_t step = (live.size() + kMaxBars - 1) / kMaxBars;
    const uint64_t peak = base_ + std::ranges::max(live);
    for (size_t node = 0; node < live.size(); node += step) {
      const auto nodes = live.subspan(node, std::min(step, live.size() - node));
      const uint64_t bytes = base_ + std::ranges::max(nodes);
      std::string_view style = bytes == peak ? R"( class="peak")" : "";
      if (bytes > arena_.limit.value_or(UINT64_MAX)) style = R"( class="over")";
      svg_ += fmt::format(
          R"(<rect{} x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>Node {}: {} bytes</title></rect>)",
          style, X(node), Y(bytes), 0.85 * (X(nodes.size()) - kLeft),
          kBottom - Y(bytes),
          node + (std::ranges::max_element(nodes) - nodes.begin()),
          FormatCount(bytes));
    }
  }

  // Each label is the node's number, with its op if there is room. A label that
  // would touch the one before is left out.
  void LabelNodes(const Arena::Excess& excess) {
    constexpr double kCharacterWidth = 7.5;
    const auto width_of = [](const std::string& text) {
      return kCharacterWidth * static_cast<double>(text.size());
    };
    double free_from = 0;
    for (const Arena::NodeOverLimit& node : excess.nodes) {
      std::string text = fmt::format("{} {}", node.node,
                                     node.layer.empty() ? node.op : node.layer);
      if (width_of(text) > X(1) - kLeft) text = std::to_string(node.node);
      if (X(node.node) < free_from) continue;
      free_from = X(node.node) + width_of(text);
      DrawLabel(X(node.node), Y(node.bytes) - 5, "start", text);
    }
  }

  void DrawLabel(double x, double y, const char* anchor,
                 const std::string& text) {
    svg_ +=
        fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)",
                    x, y, anchor, EscapeMarkup(text));
  }

  const Arena& arena_;
  const uint64_t base_;
  const uint64_t top_;
  std::string svg_;
};

}  // namespace

std::string DrawMemory(const Arena& arena) { return MemoryChart(arena).Draw(); }

}  // namespace toco_log
