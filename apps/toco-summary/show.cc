#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/common/table.h"
#include "apps/common/terminal.h"
#include "apps/toco-summary/commands.h"
#include "apps/toco-summary/plot.h"
#include "apps/toco-summary/series_text.h"
#include "libtoco_log/io/csv.h"
#include "libtoco_log/io/input_file.h"
#include "libtoco_log/io/json_text.h"
#include "libtoco_log/io/number_text.h"
#include "libtoco_log/io/sheet.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/summary/event_files.h"
#include "libtoco_log/summary/event_reader.h"

namespace toco_log::cli {
namespace {

struct ShowFlags {
  std::string path;
  std::optional<std::string> tag;
  bool plot = false;
  Output output;
};

std::string OverviewAsJson(const EventOverview& overview) {
  std::map<std::string, uint64_t> values_per_tag;
  for (const auto& [key, tag] : overview.tags)
    values_per_tag[key.second] += tag.values;
  std::string json = fmt::format(R"({{"files":{},"records":{})", overview.files,
                                 overview.records);
  const auto append_count = [&](const auto& entry) {
    json += fmt::format("{}:{}", JsonString(entry.first), entry.second);
  };
  AppendJsonList("{}", values_per_tag, json += R"(,"values_per_tag":)",
                 append_count);
  AppendJsonList("{}", overview.events, json += R"(,"events":)", append_count);
  AppendJsonList(
      "[]", overview.tags, json += R"(,"tags":)", [&](const auto& entry) {
        const auto& [key, tag] = entry;
        json += fmt::format(
            R"({{"run":{},"tag":{},"kind":{},"values":{},"first_step":{},"last_step":{}}})",
            JsonString(key.first), JsonString(key.second), JsonString(tag.kind),
            tag.values, tag.first_step, tag.last_step);
      });
  AppendJsonStrings(overview.problems, json += R"(,"problems":)");
  return json + "}\n";
}

std::string OverviewAsTable(const EventOverview& overview, Format format,
                            bool color) {
  Sheet sheet("Tags", {{"Run"},
                       {"Tag"},
                       {"Kind"},
                       {"Values", true},
                       {"First step", true},
                       {"Last step", true}});
  sheet.if_empty = "none";
  std::string csv = "run,tag,kind,values,first_step,last_step\n";
  for (const auto& [key, tag] : overview.tags) {
    AppendCsvRow(
        sheet.rows.emplace_back(Sheet::Row{
            key.first, key.second, tag.kind, std::to_string(tag.values),
            std::to_string(tag.first_step), std::to_string(tag.last_step)}),
        csv);
  }
  if (format == Format::kCsv) return csv;
  std::string events;
  for (const auto& [kind, count] : overview.events)
    events += fmt::format("{} {} {}", events.empty() ? ":" : ",",
                          FormatCount(count), kind);
  return RenderText(sheet, color) +
         fmt::format("{} in {}{}\n", Plural(overview.records, "record"),
                     Plural(overview.files, "file"), events);
}

ExitStatus WarnOf(const EventProblems& problems) {
  constexpr size_t kMaxShown = 20;
  std::ranges::for_each(
      std::span(problems).first(std::min(problems.size(), kMaxShown)), Warn);
  if (problems.size() > kMaxShown)
    Warn(fmt::format("and {} more", problems.size() - kMaxShown));
  return problems.empty() ? ExitStatus::kOk : ExitStatus::kFinding;
}

absl::StatusOr<ExitStatus> ShowEvents(const ShowFlags& flags) {
  const Output& output = flags.output;
  if (output.path() != "-" && IsFolder(flags.path)) {
    TOCO_ASSIGN_OR_RETURN(const auto files, FindEventFiles(flags.path));
    for (const EventFile& file : files)
      TOCO_RETURN_IF_ERROR(output.CheckSpares(file.path));
  }
  TOCO_RETURN_IF_ERROR(output.CheckSpares(flags.path));
  const Format format = output.format();
  if (flags.plot && (!flags.tag || format != Format::kTable))
    return InvalidError("--plot needs --tag, and no other format");
  if (!flags.tag) {
    TOCO_ASSIGN_OR_RETURN(const EventOverview overview,
                          ReadEventOverview(flags.path));
    return output.Write(
        format == Format::kJson
            ? OverviewAsJson(overview)
            : OverviewAsTable(overview, format, WantsColor(output.path())),
        WarnOf(overview.problems));
  }
  TOCO_ASSIGN_OR_RETURN(const Series series,
                        ReadSeries(flags.path, *flags.tag));
  const ExitStatus result = WarnOf(series.problems);
  if (format == Format::kJson)
    return output.Write(SeriesAsJson(*flags.tag, series), result);
  return output.Write(format == Format::kCsv
                          ? SeriesAsCsv(series.points)
                          : PlotSeries(*flags.tag, series.points),
                      result);
}

}  // namespace

Action DeclareShow(Flags& flags) {
  auto values = std::make_shared<ShowFlags>();
  flags.Positional("PATH", values->path, "An event file, or a folder of runs")
      .required = true;
  flags.Text("--tag", "TAG", values->tag,
             "Print this tag's scalars or histograms");
  flags.Switch("--plot", values->plot, "Draw them, as is the default");
  values->output.Declare(flags, {Format::kTable, Format::kCsv, Format::kJson});
  return [values] { return ShowEvents(*values); };
}

}  // namespace toco_log::cli
