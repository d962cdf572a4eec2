#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-summary/commands.h"
#include "libtoco_log/base/number_text.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/text/json.h"
#include "libtoco_log/io/text/utf8.h"
#include "libtoco_log/summary/event_files.h"
#include "libtoco_log/summary/record_file.h"
#include "libtoco_log/summary/record_salvage.h"

namespace toco_log::cli {
namespace {

struct CheckFlags {
  std::vector<std::string> paths;
  Output output;
};

std::string CheckAsJson(const std::string& path, const RecordReport& file) {
  OrderedJson gaps = OrderedJson::array();
  for (const RecordGap& gap : file.gaps)
    gaps.push_back({{"offset", gap.offset},
                    {"bytes", gap.size},
                    {"cause", gap.CauseName()}});
  OrderedJson json = {{"path", path},
                      {"status", file.condition()},
                      {"records", file.records},
                      {"gaps", std::move(gaps)}};
  if (file.compression != Compression::kNone)
    json["compression"] = CompressionName(file.compression);
  return JsonLine(std::move(json));
}

std::string CheckAsText(const std::string& path, const RecordReport& file) {
  const std::string name = EscapeForTerminal(path);
  std::string text;
  for (const RecordGap& gap : file.gaps)
    text += fmt::format("{}: {}\n", name, gap.Describe());
  text += fmt::format("{}: {}", name, Plural(file.records, "whole record"));
  if (file.compression != Compression::kNone)
    text += fmt::format(" ({})", CompressionName(file.compression));
  if (file.condition() == "damaged")
    text +=
        "; TensorBoard stops at the first fault, so run `toco-summary repair`";
  return text + "\n";
}

absl::StatusOr<ExitStatus> CheckFiles(const CheckFlags& flags) {
  std::string text;
  Verdict verdict;
  const auto check = [&](const std::string& path) -> absl::Status {
    TOCO_ASSIGN_OR_RETURN(const RecordFile file, OpenRecordFile(path));
    TOCO_ASSIGN_OR_RETURN(const RecordReport report, CheckRecords(file));
    verdict.Merge(report.verdict());
    text += flags.output.IsJson() ? CheckAsJson(path, report)
                                  : CheckAsText(path, report);
    return absl::OkStatus();
  };
  const auto report_failure = [&](const absl::Status& status) {
    if (status.ok()) return;
    Report(MessageOf(status));
    verdict.MarkUnread(std::string(MessageOf(status)));
  };
  for (const std::string& path : flags.paths) {
    TOCO_ASSIGN_OR_RETURN(const std::vector<RunLocation> runs, FindRuns(path));
    for (const RunLocation& run : runs) {
      const absl::StatusOr<LockedEventFiles> files = LockEventFiles(run);
      report_failure(files.status());
      if (!files.ok()) continue;
      for (const std::string& file : files->paths) report_failure(check(file));
    }
  }
  return text.empty() ? ExitStatusOf(verdict)
                      : flags.output.Write(text, verdict);
}

}  // namespace

void DeclareCheck(Flags& flags) {
  auto* values = flags.SetAction(CheckFiles);
  flags.Arguments("FILE", values->paths, "Event or TFRecord files, or folders")
      .required = true;
  values->output.Declare(flags, {Format::kTable, Format::kJson});
}

}  // namespace toco_log::cli
