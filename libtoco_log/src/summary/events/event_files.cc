#include "libtoco_log/src/summary/events/event_files.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/folder.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/protected_inputs.h"

namespace toco_log {
namespace {

struct RunEntries {
  std::vector<std::string> event_files;
  // Folders, links to folders, and broken links.
  std::vector<std::string> folders;
};

// Sorts both lists.
absl::StatusOr<RunEntries> ListRunFolder(const std::string& folder) {
  RunEntries lists;
  const FolderListing listing = ListFolder(folder);
  if (listing.error_number != 0)
    return SystemError(folder, listing.error_number);
  for (const auto& [name, type, is_link] : listing.entries) {
    using enum FolderEntry::Type;
    const std::string path = std::filesystem::path(folder) / name;
    if (Contains(name, "tfevents") && (type == kFile || type == kBrokenLink)) {
      lists.event_files.push_back(path);
    } else if (type == kFolder || type == kBrokenLink) {
      lists.folders.push_back(path);
    }
  }
  std::ranges::sort(lists.event_files);
  std::ranges::sort(lists.folders);
  return lists;
}

class RunSearch {
 public:
  explicit RunSearch(std::string root) : root_(std::move(root)) {}

  absl::StatusOr<std::vector<RunLocation>> Find() && {
    TOCO_RETURN_IF_ERROR(Visit(root_));
    return std::move(runs_);
  }

 private:
  // The system's limit on the length of a path bounds the depth.
  // NOLINTNEXTLINE(misc-no-recursion)
  absl::Status Visit(const std::filesystem::path& folder) {
    const std::string name = folder.lexically_relative(root_);
    std::error_code error;
    const std::filesystem::path real =
        std::filesystem::canonical(folder, error);
    if (error) {
      runs_.push_back({name, folder, RunLocation::Type::kBrokenLink});
      return absl::OkStatus();
    }
    if (std::ranges::find(ancestors_, real) != ancestors_.end())
      return absl::OkStatus();
    // Folders that link to each other would have exponentially many names.
    if (!ancestors_.empty() && std::filesystem::is_symlink(folder, error) &&
        !followed_links_.insert(ancestors_.back() / folder.filename()).second)
      return absl::OkStatus();

    TOCO_ASSIGN_OR_RETURN(const RunEntries entries, ListRunFolder(folder));
    // Even a file that is unreadable, or is not read, must not be replaced.
    for (const std::string& file : entries.event_files) ProtectInput(file);
    if (!entries.event_files.empty())
      runs_.push_back({name, folder, RunLocation::Type::kFolder});
    ancestors_.push_back(real);
    for (const std::string& child : entries.folders)
      TOCO_RETURN_IF_ERROR(Visit(child));
    ancestors_.pop_back();
    return absl::OkStatus();
  }

  std::string root_;
  std::vector<RunLocation> runs_;
  // These two hold paths without links in their folders.
  std::vector<std::filesystem::path> ancestors_;
  std::set<std::filesystem::path> followed_links_;
};

}  // namespace

std::optional<uint32_t> OwnFileNumber(std::string_view path) {
  const size_t mark = path.rfind(kOwnFileMark);
  if (mark == std::string_view::npos ||
      path.size() != mark + kOwnFileMark.size() + kOwnNumberDigits)
    return std::nullopt;
  return ParseNumber<uint32_t>(path.substr(path.size() - kOwnNumberDigits));
}

absl::StatusOr<FileDescriptor> LockFolder(const std::string& folder,
                                          int operation) {
  TOCO_ASSIGN_OR_RETURN(
      FileDescriptor lock,
      FileDescriptor::Open(folder, O_RDONLY | O_DIRECTORY, folder));
  while (flock(lock.number(), operation) != 0) {
    if (errno != EINTR) return SystemError(folder + ": cannot lock it", errno);
  }
  return lock;
}

absl::StatusOr<std::vector<std::string>> ListEventFiles(
    const std::string& folder) {
  TOCO_ASSIGN_OR_RETURN(auto lists, ListRunFolder(folder));
  return std::move(lists.event_files);
}

absl::StatusOr<std::vector<RunLocation>> FindRuns(const std::string& path) {
  if (!IsFolder(path))
    return std::vector<RunLocation>{{".", path, RunLocation::Type::kFile}};
  TOCO_ASSIGN_OR_RETURN(std::vector<RunLocation> runs, RunSearch(path).Find());
  if (runs.empty())
    return InvalidError(
        "{}: no file under this folder has 'tfevents' in its name", path);
  return runs;
}

absl::StatusOr<LockedEventFiles> LockEventFiles(const RunLocation& run) {
  if (run.type == RunLocation::Type::kBrokenLink)
    return InvalidError("{}: a broken link, which may stand for a run",
                        run.path);
  const bool is_folder = run.type == RunLocation::Type::kFolder;
  const auto list = [&]() -> absl::StatusOr<std::vector<std::string>> {
    if (is_folder) return ListEventFiles(run.path);
    return std::vector{run.path};
  };
  LockedEventFiles files;
  TOCO_ASSIGN_OR_RETURN(files.paths, list());
  // Another program may hold a lock on its folder for a reason of its own.
  if (std::ranges::none_of(files.paths, [](const std::string& file) {
        return OwnFileNumber(file).has_value();
      }))
    return files;
  const std::filesystem::path path = run.path;
  absl::StatusOr<FileDescriptor> lock =
      LockFolder(is_folder ? path : path.parent_path() / ".", LOCK_SH);
  // Where a reader cannot lock, a writer cannot either.
  if (!lock.ok()) return files;
  files.lock = *std::move(lock);
  TOCO_ASSIGN_OR_RETURN(files.paths, list());
  return files;
}

}  // namespace toco_log
