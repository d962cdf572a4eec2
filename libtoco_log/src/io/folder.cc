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
  if (!stream || stat(path.c_str(), &info) != 0) return {{}, {}, errno};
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

FileList ListFilesBelow(const std::string& folder) {
  // A few links can lead to one folder in a great many ways.
  constexpr size_t kMaxLinks = 10'000;
  size_t links = 0;
  FileList list;
  // Each folder comes with those above it, to which a link would be a loop.
  std::vector<std::pair<std::filesystem::path, std::set<FolderId>>> unlisted = {
      {folder, {}}};
  while (!unlisted.empty()) {
    auto [path, above] = std::move(unlisted.back());
    unlisted.pop_back();
    const FolderListing listing = ListFolder(path);
    if (listing.error_number != 0)
      list.status.Update(SystemError(path.string(), listing.error_number));
    if (!above.insert(listing.id).second) continue;
    for (const FolderEntry& entry : listing.entries) {
      if (entry.type != FolderEntry::Type::kFolder) {
        list.paths.push_back(path / entry.name);
      } else if (!entry.is_link || ++links <= kMaxLinks) {
        unlisted.emplace_back(path / entry.name, above);
      } else {
        list.status.Update(
            LimitError("{}: its links to folders are past the limit of {}",
                       folder, kMaxLinks));
      }
    }
  }
  return list;
}

}  // namespace toco_log
