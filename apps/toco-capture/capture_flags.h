#ifndef APPS_TOCO_CAPTURE_CAPTURE_FLAGS_H_
#define APPS_TOCO_CAPTURE_CAPTURE_FLAGS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apps/common/command.h"
#include "libtoco_log/capture/capture_config.h"

namespace toco_log::cli {

// The flags that make a CaptureConfig.
class CaptureFlags {
 public:
  void Declare(Flags& flags);

  // Reads --config, and then applies the other flags.
  absl::StatusOr<CaptureConfig> ToConfig() const;

 private:
  struct Setting {
    std::string flag;
    std::string key;
    std::string value;
  };
  using Settings = std::vector<Setting>;

  // --level may be repeated only with globs.
  absl::Status EnsureOnePlainLevel() const;

  std::optional<std::string> config_path_;
  std::vector<std::string> files_;
  Settings general_;
  Settings console_;
  Settings file_;
  Settings syslog_;
};

}  // namespace toco_log::cli

#endif  // APPS_TOCO_CAPTURE_CAPTURE_FLAGS_H_
