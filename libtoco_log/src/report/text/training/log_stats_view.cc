#include "libtoco_log/src/report/text/training/log_stats_view.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <utility>
#include <vector>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/tensor/spec/spec_json.h"

namespace toco_log {
namespace {

constexpr auto kQuantiles =
    std::to_array<std::pair<const char*, double>>({{"min", 0},
                                                   {"p25", 0.25},
                                                   {"p50", 0.5},
                                                   {"p75", 0.75},
                                                   {"p99", 0.99},
                                                   {"max", 1}});

double MeanOf(const ListStats& list) {
  return static_cast<double>(list.sum / list.finite);
}

OrderedJson ListAsJson(const ListStats& list) {
  OrderedJson json = SpecJson(list.spec);
  json["values"] = list.finite + list.non_finite;
  json["non_finite"] = list.non_finite;
  for (const auto& [name, fraction] : kQuantiles)
    json[name] = list.finite == 0
                     ? nullptr
                     : ElementJson(list.Text(list.Quantile(fraction)));
  json["mean"] = list.finite == 0 ? nullptr : JsonNumber(MeanOf(list));
  return json;
}

}  // namespace

std::string StatsAsJson(const LogStats& stats) {
  std::map<std::string, uint64_t> decisions;
  OrderedJson features = OrderedJson::array();
  OrderedJson rewards = OrderedJson::array();
  for (const ListStats& list : stats.lists) {
    (list.is_reward ? rewards : features).push_back(ListAsJson(list));
    if (!list.is_decision) continue;
    for (const auto& [value, count] : list.counts)
      decisions[fmt::to_string(value)] += count;
  }
  return JsonLine({{"contexts", stats.contexts},
                   {"empty_contexts", stats.empty_contexts},
                   {"steps", stats.steps},
                   {"decisions", decisions},
                   {"features", std::move(features)},
                   {"rewards", std::move(rewards)}});
}

std::string StatsAsTables(const LogStats& stats, const ViewStyle& style) {
  std::vector<Table::Column> columns = {{"Name"}, {"Tensor"}};
  for (const auto& [name, fraction] : kQuantiles)
    columns.push_back({name, true});
  columns.insert(columns.end(), {{"mean", true}, {"not finite", true}});
  Table decisions("Decisions", {{"Name"}, {"Value", true}, {"Steps", true}});
  Table rewards("Rewards", columns);
  Table features("Features", columns);
  decisions.if_empty = rewards.if_empty = "none are logged";
  for (const ListStats& list : stats.lists) {
    if (list.is_decision) {
      for (const auto& [value, count] : list.counts) {
        decisions.AddRow(
            {list.spec.name(), list.Text(value), FormatCount(count)});
      }
      continue;
    }
    std::vector<std::string> row = {list.spec.name(), list.spec.Describe()};
    for (const auto& [name, fraction] : kQuantiles) {
      row.push_back(list.finite == 0 ? "" : list.Text(list.Quantile(fraction)));
    }
    row.push_back(list.finite == 0 ? "" : fmt::format("{:.6g}", MeanOf(list)));
    row.push_back(list.non_finite == 0 ? "" : FormatCount(list.non_finite));
    (list.is_reward ? rewards : features).AddRow(std::move(row));
  }
  return style.Render(features) + style.Render(decisions) +
         style.Render(rewards) +
         fmt::format("{} in {} ({} without steps)\n",
                     Plural(stats.steps, "step"),
                     Plural(stats.contexts, "context"),
                     FormatCount(stats.empty_contexts));
}

}  // namespace toco_log
