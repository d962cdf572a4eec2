#include "libtoco_log/src/audit/store/glob_set.h"

#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <system_error>
#include <tuple>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/folder.h"
#include "libtoco_log/src/model/search/file_names.h"

namespace toco_log {
namespace {

void SortUnique(std::vector<size_t>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

void AppendAll(const std::vector<size_t>& more, std::vector<size_t>& numbers) {
  numbers.insert(numbers.end(), more.begin(), more.end());
}

}  // namespace

GlobSet::GlobSet(const std::vector<std::string>& globs) : nodes_(1) {
  if (!globs.empty()) Add(globs, 0);
}

void GlobSet::Add(const std::vector<std::string>& globs, size_t group) {
  group_count_ = group + 1;
  for (const std::string& glob : globs) {
    size_t node = 0;
    for (const std::string_view pattern : Split(glob, '/')) {
      nodes_[node].passing.push_back(group);
      node = AddEdge(node, std::string(pattern));
    }
    nodes_[node].ending.push_back(group);
  }
}

size_t GlobSet::AddEdge(size_t from, const std::string& pattern) {
  Node& node = nodes_[from];
  size_t next = nodes_.size();
  if (pattern == "**") {
    if (node.is_any_depth) return from;
    next = node.any_depth.emplace(node.any_depth.value_or(next));
  } else {
    constexpr std::string_view kSpecial = "*?[]\\";
    const size_t first = pattern.find_first_of(kSpecial);
    std::pair<std::string, std::string> key(pattern.substr(0, first), "");
    if (first != std::string::npos) {
      key.second = pattern.substr(pattern.find_last_of(kSpecial) + 1);
      node.literal_sizes.emplace(key.first.size(), key.second.size());
    }
    next = node.edges[key].try_emplace(pattern, next).first->second;
  }
  if (next == nodes_.size())
    nodes_.emplace_back().is_any_depth = pattern == "**";
  return next;
}

void GlobSet::Enter(size_t node, State& state) const {
  // A "**" also matches no name at all.
  for (std::optional next = node; next; next = nodes_[*next].any_depth) {
    AppendAll(nodes_[*next].ending, state.groups);
    if (!nodes_[*next].edges.empty()) state.nodes.push_back(*next);
  }
}

GlobSet::State GlobSet::Step(const State& state,
                             const std::string& name) const {
  State next = {.groups = state.groups, .nodes = {}};
  for (const size_t index : state.nodes) {
    const Node& node = nodes_[index];
    if (node.is_any_depth) next.nodes.push_back(index);
    const auto follow = [&](size_t start, size_t end) {
      if (start + end > name.size()) return;
      const auto edges = node.edges.find(
          {name.substr(0, start), name.substr(name.size() - end)});
      if (edges == node.edges.end()) return;
      for (const auto& [pattern, target] : edges->second) {
        if (fnmatch(pattern.c_str(), name.c_str(), 0) == 0) Enter(target, next);
      }
    };
    follow(name.size(), 0);
    for (const auto& [start, end] : node.literal_sizes) follow(start, end);
  }
  SortUnique(next.groups);
  SortUnique(next.nodes);
  return next;
}

GlobSet::State GlobSet::MatchChild(State state, std::string_view name) const {
  const std::string path = WithSlashes(name);
  for (const std::string_view part : Split(path, '/')) {
    if (!state.nodes.empty()) state = Step(state, std::string(part));
  }
  return state;
}

GlobSet::State GlobSet::Match(const Location& location) const {
  State root;
  Enter(0, root);
  State state = MatchChild(root, location.resolved());
  if (location.absolute() != location.resolved()) {
    const State spelled = MatchChild(root, location.absolute());
    AppendAll(spelled.groups, state.groups);
    AppendAll(spelled.nodes, state.nodes);
  }
  SortUnique(state.groups);
  SortUnique(state.nodes);
  return state;
}

// A folder is listed only if need be: one above the policy may be large, or
// closed to listing.
std::vector<std::string> GlobSet::NamesToVisit(const std::string& folder,
                                               const State& state) const {
  std::vector<std::string> names;
  bool needs_listing = false;
  std::error_code error;
  for (const size_t index : state.nodes) {
    const Node& node = nodes_[index];
    needs_listing |= node.is_any_depth || !node.literal_sizes.empty();
    for (const auto& [literal, edges] : node.edges) {
      if (!edges.contains(literal.first)) continue;
      names.push_back(literal.first);
      // The name may be the part before a '!'.
      needs_listing |= !std::filesystem::exists(folder + names.back(), error);
    }
  }
  if (!needs_listing) return names;
  for (FolderEntry& entry : ListFolder(folder).entries) {
    if (entry.name != ".git") names.push_back(std::move(entry.name));
  }
  return names;
}

std::vector<size_t> GlobSet::GroupsBelowFile(const std::string& path,
                                             const State& state) const {
  using enum NameHint::Role;
  std::vector<size_t> groups;
  for (const size_t index : state.nodes) {
    // A "**" leads to every file, so there the file's name has to say more.
    const bool is_archive =
        HintFromName(path).role == kArchive || IsTaskBundleName(path);
    if (!nodes_[index].is_any_depth || is_archive)
      AppendAll(nodes_[index].passing, groups);
  }
  return groups;
}

std::vector<size_t> GlobSet::FindGroupsMissingOnDisk() const {
  std::set<size_t> missing;
  for (size_t group = 0; group < group_count_; ++group) missing.insert(group);
  const auto mark_found = [&](const std::vector<size_t>& groups) {
    for (const size_t group : groups) missing.erase(group);
  };
  State root;
  Enter(0, root);
  mark_found(root.groups);
  // A glob that starts with "/**" is not worth a search of the whole machine.
  if (const auto anywhere = nodes_.front().any_depth) {
    mark_found(nodes_[*anywhere].passing);
    std::erase(root.nodes, *anywhere);
  }
  std::deque<std::pair<std::string, State>> folders = {{"/", root}};
  std::set<std::tuple<dev_t, ino_t, std::vector<size_t>>> visited;
  for (; !folders.empty() && !missing.empty(); folders.pop_front()) {
    const auto& [folder, state] = folders.front();
    for (const std::string& name : NamesToVisit(folder, state)) {
      const std::string path = folder + name;
      const State child =
          MatchChild({.groups = {}, .nodes = state.nodes}, name);
      struct stat info = {};
      if ((child.groups.empty() && child.nodes.empty()) ||
          stat(path.c_str(), &info) != 0)
        continue;
      mark_found(child.groups);
      if (!S_ISDIR(info.st_mode)) {
        mark_found(GroupsBelowFile(path, child));
      } else if (!child.nodes.empty() &&
                 visited.emplace(info.st_dev, info.st_ino, child.nodes)
                     .second) {
        folders.emplace_back(path + '/', child);
      }
    }
  }
  return {missing.begin(), missing.end()};
}

}  // namespace toco_log
