#include "libtoco_log/src/audit/store/store_walk.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/audit/store/glob_set.h"
#include "libtoco_log/src/io/folder.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/model/model_path.h"
#include "libtoco_log/src/model/search/file_names.h"
#include "libtoco_log/src/unicode/utf8.h"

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
  // Paths of folders, each with its Candidate::link_start.
  using Folders = std::map<std::string, size_t>;

  void List(const std::string& path, size_t link_start) {
    const FolderListing listing = ListFolder(path);
    if (listing.error_number != 0)
      found_.push_back({.path = path, .error_number = listing.error_number});
    Location location;
    if (!exclude_.empty() || !overrides_.empty())
      location = link_start == 0 ? Location::OfFolder(path)
                                 : Location::BehindLink(path, link_start);
    if (!listed_.emplace(listing.id, overrides_.Match(location)).second) return;
    const GlobSet::State excluded = exclude_.Match(location);
    const std::string prefix = path.ends_with('/') ? path : path + '/';
    const std::string graph = ModelFilePath(path);
    if (graph != path) saved_models_.insert(prefix);
    const bool has_parts =
        graph != path || (prefix.ends_with(kVariables) &&
                          saved_models_.contains(prefix.substr(
                              0, prefix.size() - kVariables.size())));
    for (const FolderEntry& entry : listing.entries) {
      const std::string_view name = entry.name;
      if (name == ".git") continue;
      std::string child = prefix + entry.name;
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
                 entry);
      }
    }
  }

  void AddEntry(Candidate file, const FolderEntry& entry) {
    if (entry.type == FolderEntry::Type::kFolder) {
      if (entry.is_link && file.link_start == 0)
        file.link_start = file.path.rfind('/') + 1;
      (entry.is_link ? links_ : folders_).emplace(file.path, file.link_start);
    } else if (entry.type != FolderEntry::Type::kSpecial) {
      // A dangling link is kept, because it may stand for a model or a folder.
      found_.push_back(std::move(file));
    }
  }

  static constexpr std::string_view kVariables = "variables/";

  GlobSet exclude_;
  GlobSet overrides_;
  // The folders of SavedModels, each with a final slash.
  std::set<std::string> saved_models_;
  Folders folders_;  // Not listed yet.
  Folders links_;    // Links to folders, not listed yet.
  std::set<std::pair<FolderId, GlobSet::State>> listed_;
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
