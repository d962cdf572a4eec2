#include "libtoco_log/src/report/text/summary/runs_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/report/text/summary/series_view.h"
#include "libtoco_log/src/report/text/table.h"
#include "libtoco_log/src/tables/csv.h"
#include "libtoco_log/src/unicode/utf8.h"
#include "libtoco_log/summary/event_reader.h"

namespace toco_log {
namespace {

// Null unless the tag's last point is a `Value`.
template <typename Value>
const Value* LastValue(const TagOverview& tag) {
  return tag.last ? std::get_if<Value>(&tag.last->value) : nullptr;
}

// The start of the first line, with "..." if there is more.
std::string TextPreview(std::string_view text) {
  constexpr size_t kMaxBytes = 60;
  text = TrimBlanks(text);
  size_t end = std::min(text.find_first_of("\r\n"), kMaxBytes);
  if (end >= text.size()) return std::string(text);
  while (end > 0 && IsContinuation(text[end])) --end;
  return std::string(text.substr(0, end)) + "...";
}

Table TagsTable(const EventOverview& overview) {
  Table table("Tags", {{"Run"},
                       {"Tag"},
                       {"Kind"},
                       {"Values", true},
                       {"First step", true},
                       {"Last step", true}});
  table.if_empty = "none";
  for (const auto& [key, tag] : overview.tags) {
    table.AddRow({key.first, key.second, tag.kind, std::to_string(tag.values),
                  std::to_string(tag.first_step),
                  std::to_string(tag.last_step)});
  }
  return table;
}

}  // namespace

std::string OverviewAsText(const EventOverview& overview,
                           const ViewStyle& style) {
  Table hparams("Hyperparameters", {{"Run"}, {"Name"}, {"Value"}});
  Table texts("Text", {{"Run"}, {"Tag"}, {"Last step", true}, {"Text"}});
  uint64_t superseded = 0;
  for (const auto& [key, tag] : overview.tags) {
    superseded += tag.superseded;
    if (const auto* values = LastValue<HParams>(tag)) {
      for (const auto& [name, value] : *values)
        hparams.AddRow({key.first, name, HParamAsText(value)});
    } else if (const auto* text = LastValue<std::string>(tag)) {
      texts.AddRow({key.first, key.second, std::to_string(tag.last->step),
                    TextPreview(*text)});
    }
  }
  std::string events;
  for (const auto& [kind, count] : overview.events)
    events += fmt::format("{} {} {}", events.empty() ? ":" : ",",
                          FormatCount(count), kind);
  return style.Render(TagsTable(overview)) + style.Render(hparams) +
         style.Render(texts) +
         fmt::format("{} in {}{}\n", Plural(overview.records, "record"),
                     Plural(overview.files, "file"), events) +
         SupersededNote(superseded, style);
}

std::string OverviewAsJson(const EventOverview& overview) {
  std::map<std::string, uint64_t> values_per_tag;
  OrderedJson tags = OrderedJson::array();
  OrderedJson hparams = OrderedJson::array();
  OrderedJson texts = OrderedJson::array();
  for (const auto& [key, tag] : overview.tags) {
    values_per_tag[ToValidUtf8(key.second)] += tag.values + tag.superseded;
    tags.push_back({{"run", key.first},
                    {"tag", key.second},
                    {"kind", tag.kind},
                    {"values", tag.values},
                    {"first_step", tag.first_step},
                    {"last_step", tag.last_step},
                    {"superseded", tag.superseded}});
    if (const auto* values = LastValue<HParams>(tag)) {
      for (const auto& [name, value] : *values)
        hparams.push_back({{"run", key.first},
                           {"name", name},
                           {"value", HParamAsJson(value)}});
    } else if (const auto* text = LastValue<std::string>(tag)) {
      texts.push_back({{"run", key.first},
                       {"tag", key.second},
                       {"step", tag.last->step},
                       {"text", *text}});
    }
  }
  return JsonLine({{"files", overview.files},
                   {"records", overview.records},
                   {"values_per_tag", values_per_tag},
                   {"events", overview.events},
                   {"tags", std::move(tags)},
                   {"hparams", std::move(hparams)},
                   {"texts", std::move(texts)},
                   {"problems", overview.problems}});
}

std::string OverviewAsCsv(const EventOverview& overview) {
  std::string csv = "run,tag,kind,values,first_step,last_step\n";
  for (const Table::Row& row : TagsTable(overview).rows)
    AppendCsvRow(row.cells, csv);
  return csv;
}

}  // namespace toco_log
