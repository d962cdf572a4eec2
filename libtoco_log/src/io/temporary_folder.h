#ifndef LIBTOCO_LOG_SRC_IO_TEMPORARY_FOLDER_H_
#define LIBTOCO_LOG_SRC_IO_TEMPORARY_FOLDER_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace toco_log {

// How the absolute paths of our files in $TMPDIR start.
absl::StatusOr<std::string> TemporaryPrefix();

// The absolute path of a new, private folder in $TMPDIR. It is deleted, with
// its content, when the last copy of the pointer is destroyed.
absl::StatusOr<std::shared_ptr<const std::string>> MakeTemporaryFolder();

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_TEMPORARY_FOLDER_H_
