// The flags that name training logs to read, for toco-train and toco-summary.

#ifndef APPS_COMMON_LOG_INPUTS_H_
#define APPS_COMMON_LOG_INPUTS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/decimal_flag.h"
#include "apps/common/program.h"
#include "apps/common/terminal.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/training/training_reader.h"
#include "libtoco_log/training/trajectory.h"

namespace toco_log::cli {

inline absl::StatusOr<LogSchema> ReadSpecs(const std::string& path) {
  TOCO_ASSIGN_OR_RETURN(const std::string text, ReadSmallText(path));
  return WithContext(path, LogSchema::FromJson(text));
}

struct LogInputs {
  std::vector<std::string> paths;
  std::optional<std::string> specs_path;
  std::optional<DecimalMark> decimal;

  void Declare(Flags& flags) {
    flags
        .Arguments("LOG", paths,
                   "Training logs in any format, compressed or not")
        .required = true;
    flags.Text(
        "--specs", "FILE", specs_path,
        "Tensor specs, for a format that does not store shapes and types");
    DeclareDecimalFlag(flags, decimal);
  }

  absl::StatusOr<TrainingReadOptions> Options() const {
    TrainingReadOptions options;
    options.progress = ProgressLine("Read");
    options.warn = Warn;
    options.decimal = decimal;
    if (specs_path) {
      TOCO_ASSIGN_OR_RETURN(options.specs, ReadSpecs(*specs_path));
    }
    return options;
  }

  // Reads each log in turn.
  absl::Status Read(const std::function<absl::Status(Trajectory)>& visit,
                    bool in_file_order = false) const {
    TOCO_ASSIGN_OR_RETURN(TrainingReadOptions options, Options());
    options.in_file_order = in_file_order;
    for (const std::string& path : paths)
      TOCO_RETURN_IF_ERROR(ReadTrainingLog(path, options, {visit, {}, {}}));
    return absl::OkStatus();
  }
};

}  // namespace toco_log::cli

#endif  // APPS_COMMON_LOG_INPUTS_H_
