#include "libtoco_log/src/conversion/stats/log_files.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <set>
#include <string_view>
#include <system_error>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/parallel.h"
#include "libtoco_log/src/conversion/wrap/folder_files.h"
#include "libtoco_log/src/io/folder.h"

namespace toco_log {
namespace {

// The other files that TOCO and `wrap` write beside the two logs.
bool IsWrapAttachment(const LogFile& file) {
  const std::string_view name = file.name;
  return name == kBeforeGraphFile || name == kAfterGraphFile ||
         name == kReportFile || name == kRawOutputFile;
}

// A file is known by its folder and its name there, which takes no system call
// for each file. So hard links are different files, as copies are.
using EntryId = std::pair<FolderId, std::string>;

std::pair<std::string, std::string> SplitPrefix(const std::string& path) {
  const size_t size = path.rfind('/') + 1;
  return {path.substr(0, size), path.substr(size)};
}

// The entry that `path` leads to, behind any symbolic links.
EntryId IdentifyEntry(const std::string& path) {
  std::error_code error;
  const std::string target =
      std::filesystem::is_symlink(path, error)
          ? std::filesystem::canonical(path, error).string()
          : path;
  const auto [prefix, name] = SplitPrefix(target);
  struct stat info = {};
  // A pipe behind /dev/fd has no entry.
  if (error || stat((prefix + '.').c_str(), &info) != 0) return {{}, path};
  return {{info.st_dev, info.st_ino}, name};
}

bool HasEntry(const std::string& path) {
  struct stat info = {};
  return lstat(path.c_str(), &info) == 0;
}

LogFile::Role RoleInWrapFolder(const LogFile& file, bool has_after) {
  using enum LogFile::Role;
  if (file.name == kBeforeLogFile)
    return has_after ? kBefore : kBeforeWithoutAfter;
  return file.name == kAfterLogFile ? kAfter : kFound;
}

struct LogListing {
  absl::Status status;
  FolderId id;
  std::vector<LogFile> files;
  // Sorted, since of two paths to one file every run has to take the same.
  std::vector<LogFile> links;
  std::vector<std::string> folders;
  uint64_t special_files = 0;
};

LogListing ListLogFolder(const std::string& prefix) {
  LogListing listing;
  FolderListing folder = ListFolder(prefix);
  if (folder.error_number != 0)
    listing.status = SystemError(prefix, folder.error_number);
  listing.id = folder.id;
  bool has_before = false;
  bool has_after = false;
  for (auto& [name, type, is_link] : folder.entries) {
    has_before |= name == kBeforeLogFile;
    has_after |= name == kAfterLogFile;
    if (type == FolderEntry::Type::kSpecial) {
      ++listing.special_files;
    } else if (type == FolderEntry::Type::kFolder) {
      listing.folders.push_back(std::move(name));
    } else {
      (is_link ? listing.links : listing.files).push_back({std::move(name)});
    }
  }
  std::ranges::sort(listing.links, {}, &LogFile::name);
  std::ranges::sort(listing.folders);
  if (!has_before && !has_after) return listing;
  for (std::vector<LogFile>* files : {&listing.files, &listing.links}) {
    std::erase_if(*files, IsWrapAttachment);
    files->shrink_to_fit();
    for (LogFile& file : *files) file.role = RoleInWrapFolder(file, has_after);
  }
  return listing;
}

class LogLister {
 public:
  explicit LogLister(const std::string& output_path)
      : output_(
            IdentifyEntry(output_path == "-" ? "/dev/stdout" : output_path)) {}

  absl::Status AddPath(const std::string& path) {
    if (path.empty()) return InvalidError("a file name is empty");
    struct stat info = {};
    if (path != "-" && stat(path.c_str(), &info) != 0)
      return SystemError(path, errno);
    if (S_ISDIR(info.st_mode)) {
      unlisted_.push_back(path.ends_with('/') ? path : path + '/');
      return absl::OkStatus();
    }
    const auto [prefix, name] = SplitPrefix(path);
    LogFile file = {.name = name,
                    .role = LogFile::Role::kNamed,
                    .is_regular = S_ISREG(info.st_mode)};
    if (file.is_regular) {
      const bool has_after = HasEntry(prefix + kAfterLogFile);
      if (has_after || HasEntry(prefix + kBeforeLogFile)) {
        if (IsWrapAttachment(file)) return absl::OkStatus();
        file.role = RoleInWrapFolder(file, has_after);
      }
    }
    if (file.role == LogFile::Role::kBefore)
      single_files_.push_back(
          {prefix, {.name = kAfterLogFile, .role = LogFile::Role::kAfter}});
    single_files_.emplace_back(prefix, std::move(file));
    return absl::OkStatus();
  }

  // Lists the folders of one depth after another.
  absl::Status ListFolders(size_t jobs) {
    while (!unlisted_.empty()) {
      const std::vector<std::string> level = std::exchange(unlisted_, {});
      const auto list = [&](size_t index) -> OrderedStep {
        const std::string& prefix = level[index];
        return [this, &prefix, listing = ListLogFolder(prefix)]() mutable {
          AddListing(prefix, std::move(listing));
          return absl::OkStatus();
        };
      };
      TOCO_RETURN_IF_ERROR(RunInOrder(level.size(), jobs, list));
    }
    return absl::OkStatus();
  }

  LogFiles Finish() && {
    std::set<EntryId> added;
    for (auto& [prefix, file] : single_files_) {
      const std::string path = prefix + file.name;
      const EntryId entry = path == "-" ? EntryId() : IdentifyEntry(path);
      if (listed_.contains(entry.first) || !added.insert(entry).second)
        continue;
      file.is_output = entry == output_;
      if (found_.folders.empty() || found_.folders.back().prefix != prefix)
        found_.folders.push_back({prefix, {}});
      found_.folders.back().files.push_back(std::move(file));
    }
    return std::move(found_);
  }

 private:
  void AddListing(const std::string& prefix, LogListing listing) {
    if (listing.id != FolderId() && !listed_.insert(listing.id).second) return;
    if (!listing.status.ok()) found_.errors.push_back(listing.status);
    if (listing.id == output_.first) {
      for (LogFile& file : listing.files)
        file.is_output = file.name == output_.second;
    }
    if (!listing.files.empty())
      found_.folders.push_back({prefix, std::move(listing.files)});
    for (LogFile& link : listing.links)
      single_files_.emplace_back(prefix, std::move(link));
    for (const std::string& name : listing.folders)
      unlisted_.push_back(prefix + name + '/');
    found_.special_files += listing.special_files;
  }

  const EntryId output_;
  std::vector<std::string> unlisted_;
  std::set<FolderId> listed_;
  // Named files and links, with their prefixes. A listing may have them too.
  std::vector<std::pair<std::string, LogFile>> single_files_;
  LogFiles found_;
};

}  // namespace

absl::StatusOr<LogFiles> ListLogFiles(std::span<const std::string> paths,
                                      const std::string& output_path,
                                      size_t jobs) {
  LogLister lister(output_path);
  for (const std::string& path : paths)
    TOCO_RETURN_IF_ERROR(lister.AddPath(path));
  TOCO_RETURN_IF_ERROR(lister.ListFolders(jobs));
  return std::move(lister).Finish();
}

}  // namespace toco_log
