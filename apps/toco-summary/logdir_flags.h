#ifndef APPS_TOCO_SUMMARY_LOGDIR_FLAGS_H_
#define APPS_TOCO_SUMMARY_LOGDIR_FLAGS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "apps/common/command.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/summary/event_writer.h"

namespace toco_log::cli {

// --logdir and --step.
class LogdirFlags {
 public:
  void Declare(Flags& flags, bool required) {
    flags.Text("--logdir", "DIR", folder_, "Add to the event files in DIR")
        .required = required;
    flags.Text("--step", "N", step_, "The step of the events. Default: 0");
  }

  bool is_given() const { return folder_.has_value(); }

  // Validates the flags. Call it before any long work.
  absl::Status Check() const {
    if (step_ && !folder_) return InvalidError("--step needs --logdir");
    if (step_ && !ParseNumber<int64_t>(*step_))
      return InvalidError("--step: '{}' is not a whole number", *step_);
    return folder_ == "" ? InvalidError("--logdir: the name is empty")
                         : absl::OkStatus();
  }

  absl::Status Write(std::span<const std::string> summaries) const {
    return WriteEvents(*folder_,
                       ParseNumber<int64_t>(step_.value_or("")).value_or(0),
                       summaries);
  }

 private:
  std::optional<std::string> folder_;
  std::optional<std::string> step_;
};

}  // namespace toco_log::cli

#endif  // APPS_TOCO_SUMMARY_LOGDIR_FLAGS_H_
