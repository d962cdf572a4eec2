#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-summary/commands.h"
#include "libtoco_log/io/bytes.h"
#include "libtoco_log/io/number_text.h"
#include "libtoco_log/io/output_file.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/tfrecord.h"
#include "libtoco_log/summary/event_files.h"

namespace toco_log::cli {
namespace {

struct RepairFlags {
  std::string path;
  std::string output;
};

absl::StatusOr<ExitStatus> RepairFile(const RepairFlags& flags) {
  constexpr size_t kWriteBytes = size_t{1} << 20;
  TOCO_RETURN_IF_ERROR(CheckSpared(flags.path, flags.output));
  TOCO_ASSIGN_OR_RETURN(const Bytes bytes, OpenRecordFile(flags.path));
  TOCO_ASSIGN_OR_RETURN(OutputFile output, OutputFile::Open(flags.output));
  if (output.IsTerminal()) return BinaryToTerminalError();

  std::string pending;
  uint64_t records = 0;
  uint64_t skipped = 0;
  absl::Status status = ScanRecords(
      bytes, {.record =
                  [&](uint64_t offset, std::string_view data) {
                    ++records;
                    pending += bytes.view().substr(
                        offset, data.size() + kRecordFrameBytes);
                    return pending.size() < kWriteBytes
                               ? absl::OkStatus()
                               : output.Write(std::exchange(pending, {}));
                  },
              .gap =
                  [&](const RecordGap& gap) {
                    skipped += gap.size;
                    Report(fmt::format("{}: skipped from {}", flags.path,
                                       gap.Describe()));
                    return absl::OkStatus();
                  }});
  if (status.ok()) status = output.Write(pending);
  if (absl::IsCancelled(status)) return ExitStatus::kOk;
  TOCO_RETURN_IF_ERROR(status);
  if (records == 0 && skipped > 0)
    return DamageError("{}: it has no whole record to keep", flags.path);
  TOCO_RETURN_IF_ERROR(std::move(output).Commit());
  Report(fmt::format("{}: kept {}, and skipped {}", flags.path,
                     Plural(records, "record"), Plural(skipped, "byte")));
  return ExitStatus::kOk;
}

}  // namespace

Action DeclareRepair(Flags& flags) {
  auto values = std::make_shared<RepairFlags>();
  flags.Positional("FILE", values->path, "An event or TFRecord file").required =
      true;
  flags
      .Text("-o,--output", "FILE", values->output,
            "Replace FILE, but only if all goes well")
      .required = true;
  return [values] { return RepairFile(*values); };
}

}  // namespace toco_log::cli
