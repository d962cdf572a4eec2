
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-summary/commands.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/archive/compression.h"
#include "libtoco_log/src/report/text/summary/records_view.h"
#include "libtoco_log/src/summary/events/event_files.h"
#include "libtoco_log/src/summary/events/record_file.h"
#include "libtoco_log/src/summary/events/record_salvage.h"

namespace toco_log::cli {
namespace {

struct CheckFlags {
  std::vector<std::string> paths;
  Output output;
};

absl::StatusOr<ExitStatus> CheckFiles(const CheckFlags& flags) {
  std::string text;
  Verdict verdict;
  const auto check = [&](const std::string& path) -> absl::Status {
    TOCO_ASSIGN_OR_RETURN(const RecordFile file, OpenRecordFile(path));
    TOCO_ASSIGN_OR_RETURN(const RecordReport report, CheckRecords(file));
    verdict.Merge(report.verdict());
    text += flags.output.IsJson() ? RecordsAsJson(path, report)
                                  : RecordsAsText(path, report);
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
