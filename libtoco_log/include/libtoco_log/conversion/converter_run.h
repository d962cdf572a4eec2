#ifndef LIBTOCO_LOG_CONVERSION_CONVERTER_RUN_H_
#define LIBTOCO_LOG_CONVERSION_CONVERTER_RUN_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/verdict.h"
#include "libtoco_log/conversion/model_or_log.h"
#include "libtoco_log/model/load_model.h"
#include "proto/conversion_errors.pb.h"

namespace toco_log {

struct ConverterRun {
  // As in a shell: 128 plus a signal, 126 if the command cannot be run, and 127
  // if it is not found.
  int exit_status = 0;
  // The converted model, or a log with no ops. The log's errors are empty only
  // if the conversion succeeded.
  ModelOrLog result;
  // The log's errors as data, with the exit status. Empty after a success.
  ConversionErrors errors;
  // Warnings for the user, one sentence each.
  std::vector<std::string> notes;
  Verdict verdict;
};

struct ConverterOptions {
  // Accepts a model that the command did not write, as when Make finds it up to
  // date.
  bool allow_unchanged = false;
  // A file that the command may write in place of the model's. Its model
  // replaces that file atomically, and only once it has been checked.
  std::optional<std::string> staging_path = {};
  // Gets all that the command prints on either stream.
  std::function<void(std::string_view)> copy_output = {};
};

// Runs a converter with our standard streams and signals, and reads what it
// prints. `model_path` is where it writes its model. The conversion has failed
// if the command has, or if it writes no readable model there. Without a
// `model_path`, it has failed if the command prints an error.
absl::StatusOr<ConverterRun> RunConverter(
    const std::vector<std::string>& command,
    const std::optional<std::string>& model_path, const LoadOptions& load = {},
    const ConverterOptions& options = {});

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CONVERSION_CONVERTER_RUN_H_
