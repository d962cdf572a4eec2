// The flags that several commands share.

#ifndef APPS_TOCO_TRAIN_LOG_FLAGS_H_
#define APPS_TOCO_TRAIN_LOG_FLAGS_H_

#include <functional>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "apps/common/log_inputs.h"
#include "libtoco_log/training/policy_runner.h"
#include "libtoco_log/training/training_reader.h"
#include "libtoco_log/training/training_writer.h"

namespace toco_log::cli {

// Whether contexts' names can be read back from a log in this format.
bool KeepsContextNames(LogFormat format);

// The log to write.
struct LogOutput {
  std::string path = "-";
  std::optional<LogFormat> chosen;

  void Declare(Flags& flags);

  // --to, else what the extension of -o suggests.
  std::optional<LogFormat> format() const;

  // Keeps what `fill` adds only if all goes well, and warns of what is lost.
  absl::Status Write(
      LogFormat format,
      const std::function<absl::Status(TrainingWriter&)>& fill) const;
};

struct PolicyFlags {
  std::optional<std::string> folder;
  std::string output_spec_path;
  std::string libtensorflow;

  void Declare(Flags& flags, bool required);
  absl::StatusOr<TrainedPolicy> Load(std::string_view expected_decision) const;
};

}  // namespace toco_log::cli

#endif  // APPS_TOCO_TRAIN_LOG_FLAGS_H_
