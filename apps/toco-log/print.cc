#include <string>

#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/toco-log/commands.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/log_reader.h"
#include "libtoco_log/conversion/log_writer.h"

namespace toco_log::cli {
namespace {

struct PrintFlags {
  std::string path;
  Output output;
};

absl::StatusOr<ExitStatus> Print(const PrintFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const TocoConversionLog log,
                        ReadConversionLog(flags.path));
  Verdict verdict;
  if (LooksCutShort(log))
    verdict.Fail(flags.path +
                 ": the log is cut short: it has no model_hash field");
  ReportReasons(verdict);
  return flags.output.Write(EncodeConversionLog(log, flags.output.encoding()),
                            verdict);
}

}  // namespace

void DeclarePrint(Flags& flags) {
  auto* values = flags.SetAction(Print);
  flags.RequiredText("LOG", "", values->path, "A log as text, binary or JSON");
  values->output.Declare(flags,
                         {Format::kText, Format::kBinary, Format::kJson});
}

}  // namespace toco_log::cli
