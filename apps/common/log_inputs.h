// The flags that name training logs to read, for toco-train and toco-summary.

#ifndef APPS_COMMON_LOG_INPUTS_H_
#define APPS_COMMON_LOG_INPUTS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/output.h"
#include "apps/common/progress_line.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/text_lines.h"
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

  void Declare(Flags& flags) {
    flags.Arguments("LOG", paths, "Training logs in any format, gzipped or not")
        .required = true;
    flags.Text("--specs", "FILE", specs_path,
               "The shapes and types that a format does not keep");
  }

  // Fails if writing to `output` would change one of the inputs.
  absl::StatusOr<TrainingReadOptions> Prepare(const std::string& output) const {
    for (const std::string& path : paths)
      TOCO_RETURN_IF_ERROR(CheckSpared(path, output));
    TrainingReadOptions options;
    options.progress = ProgressLine("Read");
    if (specs_path) {
      TOCO_RETURN_IF_ERROR(CheckSpared(*specs_path, output));
      TOCO_ASSIGN_OR_RETURN(options.specs, ReadSpecs(*specs_path));
    }
    return options;
  }
};

}  // namespace toco_log::cli

#endif  // APPS_COMMON_LOG_INPUTS_H_
