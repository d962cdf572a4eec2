#ifndef APPS_TOCO_LOG_LABEL_FLAG_H_
#define APPS_TOCO_LOG_LABEL_FLAG_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/conversion/log/labels.h"

namespace toco_log::cli {

class LabelFlag {
 public:
  void Declare(Flags& flags) {
    flags.RepeatedText(
        "--label", "KEY=VALUE", arguments_,
        "Record a branch or a commit in the log, for `stats --by KEY`. "
        "Repeat it for several keys");
  }

  absl::StatusOr<Labels> Parse() const {
    return WithContext("--label", ParseLabels(arguments_));
  }

 private:
  std::vector<std::string> arguments_;
};

}  // namespace toco_log::cli

#endif  // APPS_TOCO_LOG_LABEL_FLAG_H_
