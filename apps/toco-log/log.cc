#include <optional>
#include <string>

#include "apps/common/hash_flag.h"
#include "apps/common/output.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "apps/toco-log/commands.h"
#include "apps/toco-log/label_flag.h"
#include "apps/toco-log/model_flags.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/conversion_log.h"
#include "libtoco_log/conversion/log_writer.h"
#include "libtoco_log/conversion/sanitizer.h"
#include "libtoco_log/src/conversion/log/labels.h"
#include "libtoco_log/src/io/text/text_lines.h"

namespace toco_log::cli {
namespace {

struct LogFlags {
  ModelFlags model;
  Output output;
  std::optional<std::string> errors_path;
  LogOptions options;
  LabelFlag labels;
};

absl::StatusOr<TocoConversionLog> MakeLog(const LogFlags& flags) {
  LogOptions options = flags.options;
  if (flags.errors_path) {
    if (flags.errors_path == "-" && flags.model.path == "-") {
      return InvalidError("the model and --errors cannot both be '-'");
    }
    TOCO_ASSIGN_OR_RETURN(const SanitizedErrors errors,
                          SanitizeFile(*flags.errors_path));
    if (errors.has_nul_bytes)
      Warn(fmt::format("{}: {}", *flags.errors_path, kNulBytesCause));
    options.sanitized_errors = errors.text;
    if (!flags.model.path && flags.model.options.member.empty()) {
      return MakeFailureLog(options);
    }
  }
  TOCO_ASSIGN_OR_RETURN(const LoadedModel loaded, flags.model.Load());
  if (options.op_naming == OpNaming::kToco && IsGraph(loaded.model))
    Warn("--op-names has no effect on a TensorFlow graph");
  options.progress = ProgressLine("Hashed");
  return MakeConversionLog(loaded, options);
}

absl::StatusOr<ExitStatus> WriteLog(const LogFlags& flags) {
  TOCO_ASSIGN_OR_RETURN(const Labels labels, flags.labels.Parse());
  TOCO_ASSIGN_OR_RETURN(TocoConversionLog log, MakeLog(flags));
  AddLabels(labels, log);
  return flags.output.Write(EncodeConversionLog(log, flags.output.encoding()));
}

}  // namespace

void DeclareLog(Flags& flags) {
  auto* values = flags.SetAction(WriteLog);
  values->model.Declare(flags, /*required=*/false);
  values->output.Declare(flags,
                         {Format::kText, Format::kBinary, Format::kJson});
  flags.Text("--errors", "FILE", values->errors_path,
             "A file with the converter's output. Without MODEL, log a failed "
             "conversion");
  DeclareHashFlag(flags, values->options.hash);
  flags.Choice<OpNaming>(
      "--op-names", {{"schema", OpNaming::kSchema}, {"toco", OpNaming::kToco}},
      values->options.op_naming, "Spell ops as CONV_2D (default) or as Conv");
  flags.Text("--tflite-version", "V", values->options.tflite_version,
             "Write V in place of the model's min_runtime_version");
  values->labels.Declare(flags);

  flags.WarnIfIgnored({"--hash", "--op-names", "--tags", "--signature",
                       "--outputs", "--all-nodes"},
                      "without a model", [values] {
                        return values->errors_path && !values->model.path;
                      });
}

}  // namespace toco_log::cli
