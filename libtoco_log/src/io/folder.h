// Lists folders.

#ifndef LIBTOCO_LOG_SRC_IO_FOLDER_H_
#define LIBTOCO_LOG_SRC_IO_FOLDER_H_

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"

namespace toco_log {

// A folder's device and inode.
using FolderId = std::pair<dev_t, ino_t>;

struct FolderEntry {
  // A symbolic link has the type of its target.
  enum class Type : uint8_t {
    kFile,
    kFolder,
    kBrokenLink,
    kLinkLoop,
    kSpecial,  // A pipe, a device or a socket.
  };

  std::string name;
  Type type = Type::kFile;
  bool is_link = false;
};

struct FolderListing {
  // Zeros if the folder could not be opened.
  FolderId id;
  // The entries in the file system's order, without "." and "..".
  std::vector<FolderEntry> entries;
  // If not 0, the errno for which some or all entries are missing.
  int error_number = 0;
};

FolderListing ListFolder(const std::string& path);

struct FileList {
  std::vector<std::string> paths;
  // An error says why some files are missing.
  absl::Status status;
};

// Lists all entries that are not folders, at any depth below `folder`.
FileList ListFilesBelow(const std::string& folder);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_FOLDER_H_
