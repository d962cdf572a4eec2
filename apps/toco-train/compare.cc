#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/common/jobs_flag.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-train/advisor_flags.h"
#include "apps/toco-train/commands.h"
#include "libtoco_log/base/number_text.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/protected_inputs.h"
#include "libtoco_log/io/text/json.h"
#include "libtoco_log/io/text/table.h"
#include "libtoco_log/process/child_process.h"
#include "libtoco_log/process/signals.h"
#include "libtoco_log/training/host/size_comparison.h"

namespace toco_log::cli {
namespace {

using ComparedFile = SizeComparison::File;

struct CompareFlags {
  AdvisorFlags advisor;
  std::string project_path;
  std::optional<std::string> max_growth;
  JobsFlag jobs;
  Output output;
  std::vector<std::string> compiler;
};

// The files with the least and the most growth in percent. There must be one.
std::pair<const ComparedFile*, const ComparedFile*> BestAndWorst(
    const SizeComparison& comparison) {
  const auto growth = [](const ComparedFile& file) {
    return GrowthPercent(file.sizes);
  };
  return {&*std::ranges::min_element(comparison.files, {}, growth),
          &*std::ranges::max_element(comparison.files, {}, growth)};
}

OrderedJson SizesAsJson(const TextSizes& sizes) {
  return {{"baseline_bytes", sizes.baseline},
          {"policy_bytes", sizes.hosted},
          {"growth_percent", JsonNumber(GrowthPercent(sizes))}};
}

OrderedJson FileAsJson(const ComparedFile& file) {
  OrderedJson json = {{"file", file.source}, {"object", file.object}};
  json.update(SizesAsJson(file.sizes));
  json["decisions"] = file.decisions;
  return json;
}

std::string ComparisonAsJson(const SizeComparison& comparison) {
  OrderedJson json = SizesAsJson(comparison.total);
  json["best"] = json["worst"] = nullptr;
  if (!comparison.files.empty()) {
    const auto [best, worst] = BestAndWorst(comparison);
    json["best"] = FileAsJson(*best);
    json["worst"] = FileAsJson(*worst);
  }
  json["files"] = OrderedJson::array();
  for (const ComparedFile& file : comparison.files)
    json["files"].push_back(FileAsJson(file));
  json["not_compared"] = OrderedJson::array();
  for (const auto& [source, cause] : comparison.not_compared) {
    json["not_compared"].push_back(
        {{"file", source}, {"cause", NameFlags(cause)}});
  }
  json["skipped"] = comparison.skipped;
  return JsonLine(std::move(json));
}

std::string ComparisonAsTable(const SizeComparison& comparison,
                              const Output& output) {
  Table table("", {Table::Code("Text size in bytes"),
                   {"Baseline", true},
                   {"Policy", true},
                   {"Change", true},
                   {"Percent", true}});
  const auto add_row = [&](const std::string& name, const TextSizes& sizes,
                           Style style) {
    table.AddRow({name, FormatCount(sizes.baseline), FormatCount(sizes.hosted),
                  fmt::format("{:+}", GrowthBytes(sizes)),
                  fmt::format("{:+.2f}%", GrowthPercent(sizes))},
                 style);
  };
  std::map<std::string_view, int> objects_by_source;
  for (const ComparedFile& file : comparison.files)
    ++objects_by_source[file.source];
  const auto name = [&](const ComparedFile& file) {
    return objects_by_source[file.source] == 1
               ? file.source
               : fmt::format("{} ({})", file.source, file.object);
  };

  for (const ComparedFile& file : comparison.files)
    add_row(name(file), file.sizes, Style::kPlain);
  std::string total = "Total of " + Plural(comparison.files.size(), "file");
  if (!comparison.not_compared.empty())
    total += fmt::format(" ({} not compared)", comparison.not_compared.size());
  add_row(total, comparison.total, Style::kHeading);
  if (!comparison.files.empty()) {
    const auto [best, worst] = BestAndWorst(comparison);
    add_row("Best: " + name(*best), best->sizes, Style::kPlain);
    add_row("Worst: " + name(*worst), worst->sizes, Style::kPlain);
  }
  if (!comparison.skipped.empty()) {
    table.AddLine(fmt::format("Skipped as assembly or a precompiled header: {}",
                              Plural(comparison.skipped.size(), "file")));
  }
  return output.Render(table);
}

absl::StatusOr<std::optional<double>> ParseMaxGrowth(
    const std::optional<std::string>& flag) {
  if (!flag) return std::nullopt;
  std::string_view text = *flag;
  if (text.ends_with('%')) text.remove_suffix(1);
  const std::optional<double> percent = ParseReal(text);
  if (percent && std::isfinite(*percent)) return percent;
  return InvalidError("--fail-on-growth: '{}' is not a percentage", *flag);
}

absl::StatusOr<ExitStatus> Compare(CompareFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const auto max_growth,
                        ParseMaxGrowth(flags.max_growth));
  TOCO_ASSIGN_OR_RETURN(const size_t threads, flags.jobs.Count());
  ProtectInput(flags.project_path);
  TOCO_ASSIGN_OR_RETURN(std::vector<CompileJob> jobs,
                        ReadCompileCommands(flags.project_path));
  TOCO_RETURN_IF_ERROR(flags.advisor.LoadPolicy());
  TOCO_RETURN_IF_ERROR(EnsureOutputIsNotInput(flags.output.path()));
  CatchInterruptions();
  const absl::StatusOr<SizeComparison> comparison = CompareSizes(
      std::move(jobs), flags.advisor.options,
      {flags.compiler, threads, ProgressLine("Files compared:", FormatCount)});
  if (Interruption() != 0)
    return ExitStatusAfterChild(kSignalStatus + Interruption());
  TOCO_RETURN_IF_ERROR(comparison.status());
  TOCO_RETURN_IF_ERROR(
      flags.output
          .Write(flags.output.IsJson()
                     ? ComparisonAsJson(*comparison)
                     : ComparisonAsTable(*comparison, flags.output))
          .status());
  const Verdict verdict = VerdictOf(*comparison, max_growth);
  ReportReasons(verdict);
  const auto& files = comparison->files;
  if (!files.empty() &&
      std::ranges::count(files, 0, &ComparedFile::decisions) ==
          std::ssize(files))
    Warn("the compiler asked for no decision, so the policy had no effect");
  return ExitStatusOf(verdict);
}

}  // namespace

void DeclareCompare(Flags& flags) {
  auto* values = flags.SetAction(Compare);
  values->advisor.Declare(flags, /*needs_policy=*/true);
  flags.RequiredText("--compile-commands", "FILE", values->project_path,
                     "The project's compile_commands.json. The project's own "
                     "files are not changed");
  flags.Text("--fail-on-growth", "PERCENT", values->max_growth,
             "Exit with 1 if the total grows by more than this. A negative "
             "number demands a saving");
  values->jobs.Declare(flags);
  values->output.Declare(flags,
                         {Format::kTable, Format::kJson, Format::kMarkdown});
  flags.Wrapped(values->compiler, "A compiler that replaces the project's");
}

}  // namespace toco_log::cli
