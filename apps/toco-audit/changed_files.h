#ifndef APPS_TOCO_AUDIT_CHANGED_FILES_H_
#define APPS_TOCO_AUDIT_CHANGED_FILES_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace toco_log::cli {

// If one of `rule_files` is among the changed `paths`, any model may now break
// a rule. This then adds every file that Git tracks below the current folder.
absl::Status AddTrackedFilesIfChanged(
    const std::vector<std::optional<std::string>>& rule_files,
    std::vector<std::string>& paths);

}  // namespace toco_log::cli

#endif  // APPS_TOCO_AUDIT_CHANGED_FILES_H_
