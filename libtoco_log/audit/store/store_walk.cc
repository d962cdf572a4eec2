#include "libtoco_log/audit/store/store_walk.h"

#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "libtoco_log/audit/store/glob_set.h"
#include "libtoco_log/io/input_file.h"
#include "libtoco_log/io/text/utf8.h"
#include "libtoco_log/model/file_names.h"
#include "libtoco_log/model/load_model.h"

namespace toco_log {
namespace {

// Sorts by the path as a row spells it, so that merged rows get the same order.
bool ComesBefore(const Candidate& left, const Candidate& right) {
  if (IsValidUtf8(left.path) && IsValidUtf8(right.path))
    return left.path < right.path;
  return std::pair(ToValidUtf8(left.path), left.path) <
         std::pair(ToValidUtf8(right.path), right.path);
}

class Walker {
 public:
  explicit Walker(const Policy& policy)
      : exclude_(policy.exclude),
        overrides_(GlobSet::OfPaths(policy.overrides)) {}

  std::vector<Candidate> Walk(const std::vector<std::string>& paths) && {
    for (std::string path : paths) {
      if (!exclude_.empty() && path != "-" &&
          !exclude_.Match(Location::OfFile(path)).groups.empty()) {
        found_.push_back({.path = std::move(path), .is_excluded = true});
      } else if (IsFolder(path)) {
        while (path.size() > 1 && path.ends_with('/')) path.pop_back();
        folders_.emplace(std::move(path), 0);
      } else {
        found_.push_back({.path = std::move(path), .is_named = true});
      }
    }
    // Real folders go first, so that none is listed under the name of a link.
    while (!folders_.empty() || !links_.empty()) {
      Folders& next = folders_.empty() ? links_ : folders_;
      const auto folder = next.extract(next.begin());
      const size_t before = found_.size();
      List(folder.key(), folder.mapped());
      for (Candidate& file : std::span(found_).subspan(before))
        file.link_start = folder.mapped();
    }
    const bool is_all_text =
        std::ranges::all_of(found_, IsValidUtf8, &Candidate::path);
    if (is_all_text) {
      std::ranges::stable_sort(found_, {}, &Candidate::path);
    } else {
      std::ranges::stable_sort(found_, ComesBefore);
    }
    const auto repeats = std::ranges::unique(found_, {}, &Candidate::path);
    found_.erase(repeats.begin(), repeats.end());
    return std::move(found_);
  }

 private:
  // Each with its Candidate::link_start.
  using Folders = std::map<std::string, size_t>;

  void List(const std::string& path, size_t link_start) {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()),
                                                     closedir);
    struct stat info = {};
    if (!folder || stat(path.c_str(), &info) != 0) {
      found_.push_back({.path = path, .error_number = errno});
      return;
    }
    Location location;
    if (!exclude_.empty() || !overrides_.empty())
      location = link_start == 0 ? Location::OfFolder(path)
                                 : Location::BehindLink(path, link_start);
    if (!listed_.emplace(info.st_dev, info.st_ino, overrides_.Match(location))
             .second)
      return;
    const GlobSet::State excluded = exclude_.Match(location);
    const std::string prefix = path.ends_with('/') ? path : path + '/';
    const std::string graph = ModelFilePath(path);
    if (graph != path) saved_models_.insert(prefix);
    const bool has_parts =
        graph != path || (prefix.ends_with(kVariables) &&
                          saved_models_.contains(prefix.substr(
                              0, prefix.size() - kVariables.size())));
    while (true) {
      errno = 0;
      const dirent* entry = readdir(folder.get());
      if (entry == nullptr) break;
      const std::string_view name = entry->d_name;
      if (name == "." || name == ".." || name == ".git") continue;
      std::string child = prefix + entry->d_name;
      const bool is_excluded =
          !exclude_.empty() &&
          !exclude_.MatchChild(excluded, name).groups.empty();
      if (child == graph) {
        found_.push_back(
            {.path = path, .is_saved_model = true, .is_excluded = is_excluded});
      } else if (is_excluded) {
        found_.push_back({.path = std::move(child), .is_excluded = true});
      } else {
        AddEntry({.path = std::move(child),
                  .is_part = has_parts && IsSavedModelPart(name),
                  .link_start = link_start},
                 entry->d_type);
      }
    }
    if (errno != 0) found_.push_back({.path = path, .error_number = errno});
  }

  void AddEntry(Candidate entry, int type) {
    const std::string& path = entry.path;
    struct stat info = {};
    if (type == DT_UNKNOWN && lstat(path.c_str(), &info) == 0)
      type = IFTODT(info.st_mode);
    const bool is_link = type == DT_LNK;
    if (is_link || type == DT_UNKNOWN) {
      // A dangling link is kept, because it may stand for a model or a folder.
      type =
          stat(path.c_str(), &info) == 0 ? IFTODT(info.st_mode) : int{DT_REG};
    }
    if (type == DT_DIR) {
      if (is_link && entry.link_start == 0)
        entry.link_start = path.rfind('/') + 1;
      (is_link ? links_ : folders_).emplace(path, entry.link_start);
    } else if (type == DT_REG) {
      found_.push_back(std::move(entry));
    }
  }

  static constexpr std::string_view kVariables = "variables/";

  GlobSet exclude_;
  GlobSet overrides_;
  // Their folders, each with a final slash.
  std::set<std::string> saved_models_;
  Folders folders_;  // Not listed yet.
  Folders links_;    // Likewise.
  std::set<std::tuple<dev_t, ino_t, GlobSet::State>> listed_;
  std::vector<Candidate> found_;
};

}  // namespace

Location Candidate::location() const {
  const std::string file = is_saved_model ? ModelFilePath(path) : path;
  return link_start == 0 ? Location::OfFile(file)
                         : Location::BehindLink(file, link_start);
}

std::vector<Candidate> WalkStore(const std::vector<std::string>& paths,
                                 const Policy& policy) {
  return Walker(policy).Walk(paths);
}

}  // namespace toco_log
