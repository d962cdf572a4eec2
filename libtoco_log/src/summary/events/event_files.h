// This folder finds, checks, repairs and appends to event files.
//
// Finds runs and their event files, as TensorBoard does.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_EVENTS_EVENT_FILES_H_
#define LIBTOCO_LOG_SRC_SUMMARY_EVENTS_EVENT_FILES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log {

// The names of the files that WriteEvents makes end in this and a number.
inline constexpr std::string_view kOwnFileMark = ".toco-";
inline constexpr size_t kOwnNumberDigits = 9;

// The number of one of our own files, or nothing for another program's file.
std::optional<uint32_t> OwnFileNumber(std::string_view path);

// Waits for flock(2) with `operation` on `folder`. Closing the result unlocks.
absl::StatusOr<FileDescriptor> LockFolder(const std::string& folder,
                                          int operation);

// The paths of the files in `folder` whose names hold "tfevents", in the order
// that TensorBoard reads them.
absl::StatusOr<std::vector<std::string>> ListEventFiles(
    const std::string& folder);

struct RunLocation {
  enum class Type : uint8_t {
    kFile,
    kFolder,
    kBrokenLink,  // It may stand for a run, so reading it is an error.
  };

  // The run's path from the folder that was searched: "." or "train".
  std::string name;
  std::string path;
  Type type = Type::kFile;
};

// `path` itself if it is a file, else the folders with event files at any
// depth. Each link is followed once, unless it leads into a loop.
absl::StatusOr<std::vector<RunLocation>> FindRuns(const std::string& path);

struct LockedEventFiles {
  std::vector<std::string> paths;
  std::optional<FileDescriptor> lock;
};

// Lists the event files of `run`. WriteEvents waits while the result lives, so
// no file is caught in the middle of a write.
absl::StatusOr<LockedEventFiles> LockEventFiles(const RunLocation& run);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_EVENTS_EVENT_FILES_H_
