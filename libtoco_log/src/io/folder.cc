#include "libtoco_log/src/io/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <filesystem>
#include <memory>
#include <set>
#include <string_view>

#include "libtoco_log/base/status.h"

namespace toco_log {
namespace {

// Most file systems give the type with the name, which saves a system call.
FolderEntry IdentifyFolderEntry(int folder, const dirent& entry) {
  using enum FolderEntry::Type;
  struct stat info = {};
  int type = entry.d_type;
  if (type == DT_UNKNOWN &&
      fstatat(folder, entry.d_name, &info, AT_SYMLINK_NOFOLLOW) == 0)
    type = IFTODT(info.st_mode);
  const bool is_link = type == DT_LNK;
  if (is_link || type == DT_UNKNOWN) {
    if (fstatat(folder, entry.d_name, &info, 0) != 0)
      return {entry.d_name, errno == ELOOP ? kLinkLoop : kBrokenLink, is_link};
    type = IFTODT(info.st_mode);
  }
  if (type == DT_REG) return {entry.d_name, kFile, is_link};
  return {entry.d_name, type == DT_DIR ? kFolder : kSpecial, is_link};
}

}  // namespace

FolderListing ListFolder(const std::string& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(path.c_str()),
                                                   closedir);
  struct stat info = {};
  if (!stream || fstat(dirfd(stream.get()), &info) != 0) return {{}, {}, errno};
  FolderListing listing = {{info.st_dev, info.st_ino}, {}};
  while (true) {
    errno = 0;
    const dirent* entry = readdir(stream.get());
    if (entry == nullptr) break;
    if (const std::string_view name = entry->d_name;
        name != "." && name != "..")
      listing.entries.push_back(
          IdentifyFolderEntry(dirfd(stream.get()), *entry));
  }
  listing.error_number = errno;
  return listing;
}

absl::StatusOr<std::vector<std::string>> ListFilesBelow(
    const std::string& folder) {
  std::vector<std::string> files;
  std::set<FolderId> listed;
  for (std::vector<std::string> unlisted = {folder}; !unlisted.empty();) {
    const std::filesystem::path path = unlisted.back();
    unlisted.pop_back();
    const FolderListing listing = ListFolder(path);
    if (listing.error_number != 0)
      return SystemError(path.string(), listing.error_number);
    if (!listed.insert(listing.id).second) continue;
    for (const FolderEntry& entry : listing.entries)
      (entry.type == FolderEntry::Type::kFolder ? unlisted : files)
          .push_back(path / entry.name);
  }
  return files;
}

}  // namespace toco_log
