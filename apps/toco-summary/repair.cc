#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-summary/commands.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/io/archive/compression.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/summary/events/event_files.h"
#include "libtoco_log/src/summary/events/record_file.h"
#include "libtoco_log/src/summary/events/record_salvage.h"

namespace toco_log::cli {
namespace {

struct RepairFlags {
  std::string path;
  std::string output;
  std::optional<Compression> compression;
};

// That of the input, unless only one of the two names ends in ".gz".
Compression DefaultCompression(const RepairFlags& flags, Compression input) {
  if (absl::EndsWithIgnoreCase(flags.output, ".gz")) return Compression::kGzip;
  return absl::EndsWithIgnoreCase(flags.path, ".gz") ? Compression::kNone
                                                     : input;
}

absl::Status RepairFile(const RepairFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(OutputFile output,
                        OpenOutput(flags.output, /*is_binary=*/true));
  TOCO_ASSIGN_OR_RETURN(const RecordFile file, OpenRecordFile(flags.path));
  const Compression compression =
      flags.compression.value_or(DefaultCompression(flags, file.compression));
  TOCO_ASSIGN_OR_RETURN(const RecordReport report,
                        SalvageRecords(file, compression, output));
  TOCO_RETURN_IF_ERROR(std::move(output).Commit());
  uint64_t skipped = 0;
  for (const RecordGap& gap : report.gaps) {
    skipped += gap.size;
    Report(fmt::format("{}: skipped from {}", flags.path, gap.Describe()));
  }
  std::string summary =
      fmt::format("{}: kept {}, and skipped {}", flags.path,
                  Plural(report.records, "record"), Plural(skipped, "byte"));
  if (compression != Compression::kNone || compression != file.compression)
    summary += fmt::format("; the output's compression is {}",
                           CompressionName(compression));
  Report(summary);
  return absl::OkStatus();
}

// Writes each event file below the folder to the same place below the output.
absl::StatusOr<ExitStatus> RepairFolder(const RepairFlags& flags) {
  if (flags.output == "-")
    return InvalidError(
        "{}: a folder is repaired into another; name it with -o", flags.path);
  TOCO_ASSIGN_OR_RETURN(const std::vector<RunLocation> runs,
                        FindRuns(flags.path));
  Verdict verdict;
  const auto note = [&](const absl::Status& status) {
    if (!status.ok()) verdict.MarkUnread(std::string(MessageOf(status)));
  };
  for (const RunLocation& run : runs) {
    const absl::StatusOr<LockedEventFiles> files = LockEventFiles(run);
    note(files.status());
    if (!files.ok()) continue;
    const std::filesystem::path folder =
        std::filesystem::path(flags.output) / run.name;
    TOCO_RETURN_IF_ERROR(MakeFolder(folder));
    for (const std::string& path : files->paths)
      note(RepairFile({path, folder / std::filesystem::path(path).filename(),
                       flags.compression}));
  }
  ReportReasons(verdict);
  return ExitStatusOf(verdict);
}

absl::StatusOr<ExitStatus> Repair(const RepairFlags& flags) {
  if (IsFolder(flags.path)) return RepairFolder(flags);
  TOCO_RETURN_IF_ERROR(IgnoreClosedPipe(RepairFile(flags)));
  return ExitStatus::kOk;
}

}  // namespace

void DeclareRepair(Flags& flags) {
  auto* values = flags.SetAction(Repair);
  flags.RequiredText("FILE", "", values->path,
                     "An event or TFRecord file, or a folder of runs");
  flags.RequiredText(
      "-o,--output", "FILE", values->output,
      "Where to write the whole records. For a folder, another folder");
  flags.Choice<Compression>(
      "--compression",
      {{"none", Compression::kNone},
       {"gzip", Compression::kGzip},
       {"zlib", Compression::kZlib}},
      values->compression,
      "The output's compression. Default: the input's, unless only one of the "
      "two names ends in .gz");
}

}  // namespace toco_log::cli
