#include "apps/toco-audit/changed_files.h"

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/process/process.h"

namespace toco_log::cli {

absl::Status AddTrackedFilesIfChanged(
    const std::vector<std::optional<std::string>>& rule_files,
    std::vector<std::string>& paths) {
  const auto is_changed = [&](const std::optional<std::string>& file) {
    return file && std::ranges::any_of(paths, [&](const std::string& path) {
             std::error_code error;
             return std::filesystem::equivalent(path, *file, error);
           });
  };
  if (std::ranges::none_of(rule_files, is_changed)) return absl::OkStatus();
  std::string listing;
  ProcessOptions options;
  options.read_output = [&](std::string_view data) {
    listing += data;
    return true;
  };
  TOCO_ASSIGN_OR_RETURN(const int status,
                        RunProcess({"git", "ls-files", "-z"}, options));
  if (status != 0)
    return InvalidError(
        "the rules have changed, but git cannot list the files to audit");
  for (const std::string_view path : Split(listing, '\0'))
    paths.emplace_back(path);
  return absl::OkStatus();
}

}  // namespace toco_log::cli
