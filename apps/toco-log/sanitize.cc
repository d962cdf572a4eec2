#include <string>

#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-log/commands.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/sanitizer.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/report/text/errors_view.h"

namespace toco_log::cli {
namespace {

struct SanitizeFlags {
  std::string path = "-";
  Output output;
};

absl::StatusOr<ExitStatus> PrintSanitized(const SanitizeFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const SanitizedErrors errors,
                        SanitizeFile(flags.path, ProgressLine("Read")));
  if (errors.has_nul_bytes)
    Warn(fmt::format("{}: {}", flags.path, kNulBytesCause));
  if (flags.output.IsJson())
    return flags.output.Write(
        EncodeProto(errors.details, ProtoEncoding::kJson));
  if (flags.output.format() == Format::kTable)
    return flags.output.Write(
        FormatVerdict(errors.details, flags.output.style().color));
  return flags.output.Write(errors.text.empty() ? "" : errors.text + '\n');
}

}  // namespace

void DeclareSanitize(Flags& flags) {
  auto* values = flags.SetAction(PrintSanitized);
  flags.Text("FILE", "", values->path,
             "What a converter or a runtime printed. Default: -");
  values->output.Declare(flags, {Format::kText, Format::kJson, Format::kTable});
}

}  // namespace toco_log::cli
