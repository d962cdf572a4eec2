// Lists the files that may hold logs, each once.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FILES_H_
#define LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FILES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace toco_log {

struct LogFile {
  enum class Role : uint8_t {
    kFound,  // In a folder, so it may be anything.
    kNamed,  // Named by the caller.
    // The logs of a folder that `wrap` or TOCO wrote.
    kAfter,
    kBefore,
    kBeforeWithoutAfter,
  };

  std::string name;
  Role role = Role::kFound;
  // If not, it is a pipe or a device.
  bool is_regular = true;
  // The statistics will be written to it.
  bool is_output = false;
};

struct LogFolder {
  // Empty, or a path with a final slash.
  std::string prefix;
  std::vector<LogFile> files;
};

struct LogFiles {
  std::vector<LogFolder> folders;
  // Why some folders could not be listed.
  std::vector<absl::Status> errors;
  // Pipes, devices and sockets in the folders, which are not opened.
  uint64_t special_files = 0;
};

// Searches the folders among `paths` at any depth, and follows symbolic links.
// In a folder that `wrap` or TOCO wrote, either log stands for both, and the
// graphs, the page and the converter's output are left out. A path that does
// not exist is an error.
absl::StatusOr<LogFiles> ListLogFiles(std::span<const std::string> paths,
                                      const std::string& output_path,
                                      size_t jobs);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FILES_H_
