// Matches a path against many globs at once, in a time that does not grow with
// their number.

#ifndef LIBTOCO_LOG_SRC_AUDIT_STORE_GLOB_SET_H_
#define LIBTOCO_LOG_SRC_AUDIT_STORE_GLOB_SET_H_

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libtoco_log/src/audit/store/path_globs.h"

namespace toco_log {

// Absolute globs in numbered groups, such as the paths of each override.
class GlobSet {
 public:
  // How far the globs have come at one path.
  struct State {
    // The groups that match the path, or a folder above it. Sorted.
    std::vector<size_t> groups;
    // The nodes from which something below the path may match. Sorted.
    std::vector<size_t> nodes;

    auto operator<=>(const State&) const = default;
  };

  // All of `globs` are the group 0.
  explicit GlobSet(const std::vector<std::string>& globs = {});

  // One group for the `paths` of each entry, numbered in order.
  static GlobSet OfPaths(const auto& entries) {
    GlobSet set;
    for (size_t group = 0; const auto& entry : entries)
      set.Add(entry.paths, group++);
    return set;
  }

  bool empty() const { return group_count_ == 0; }

  State Match(const Location& location) const;
  // The state of a file in the folder that has `state`.
  State MatchChild(State state, std::string_view name) const;

  // The groups that match no file or folder. A glob that goes on below a file
  // counts as matching, since that file may be an archive.
  std::vector<size_t> FindGroupsMissingOnDisk() const;

 private:
  // The globs form a tree, with one edge for each name in them.
  struct Node {
    // The patterns of the edges and their nodes, by the literal start and end
    // of the pattern. A name without wildcards is all start.
    std::map<std::pair<std::string, std::string>, std::map<std::string, size_t>>
        edges;
    // The sizes of those starts and ends, for the patterns with wildcards.
    std::set<std::pair<size_t, size_t>> literal_sizes;
    // The node behind a "**".
    std::optional<size_t> any_depth;
    // Whether this is such a node, which stays active below.
    bool is_any_depth = false;
    // The groups of the globs that end here, and of all that pass through.
    std::vector<size_t> ending;
    std::vector<size_t> passing;
  };

  void Add(const std::vector<std::string>& globs, size_t group);
  size_t AddEdge(size_t from, const std::string& pattern);
  void Enter(size_t node, State& state) const;
  State Step(const State& state, const std::string& name) const;
  std::vector<std::string> NamesToVisit(const std::string& folder,
                                        const State& state) const;
  std::vector<size_t> GroupsBelowFile(const std::string& path,
                                      const State& state) const;

  // The first is the root.
  std::vector<Node> nodes_;
  size_t group_count_ = 0;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_STORE_GLOB_SET_H_
