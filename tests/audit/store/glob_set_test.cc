#include "libtoco_log/src/audit/store/glob_set.h"

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

#include "libtoco_log/src/base/strings.h"
#include "tests/support/files.h"

namespace toco_log::test {
namespace {

using Names = std::span<const std::string>;

// Whether `glob` matches `path` or a folder above it, by plain backtracking.
// NOLINTNEXTLINE(misc-no-recursion)
bool MatchesSlowly(Names glob, Names path) {
  if (glob.empty()) return true;
  if (glob[0] == "**" && MatchesSlowly(glob.subspan(1), path)) return true;
  if (path.empty()) return false;
  if (glob[0] == "**") return MatchesSlowly(glob, path.subspan(1));
  return fnmatch(glob[0].c_str(), path[0].c_str(), 0) == 0 &&
         MatchesSlowly(glob.subspan(1), path.subspan(1));
}

TEST(GlobSetTest, GivesTheGroupsThatMatchOneByOne) {
  std::mt19937 random = SeededRandom();
  const auto pick = [&](const auto& choices) {
    std::vector<std::string> names(1 + (random() % 4));
    for (std::string& name : names) name = choices[random() % choices.size()];
    return names;
  };
  constexpr std::array kPatterns = {"a",   "ab",    "b",   "*",  "a*",  "*b",
                                    "a*a", "[ab]b", "?b?", "**", "a\\b"};
  constexpr std::array kNames = {"a", "b", "ab", "aba", "bb", "aa"};
  struct Entry {
    std::vector<std::string> names;
    std::vector<std::string> paths;
  };
  std::vector<Entry> entries(200);
  for (Entry& entry : entries) {
    entry.names = pick(kPatterns);
    entry.names.emplace_back("*");
    entry.paths = {"/none/" + Join(entry.names, "/")};
  }
  const GlobSet set = GlobSet::OfPaths(entries);
  size_t matches = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const std::vector<std::string> path = pick(kNames);
    std::vector<size_t> expected;
    for (size_t group = 0; group < entries.size(); ++group)
      if (MatchesSlowly(entries[group].names, path)) expected.push_back(group);
    matches += expected.size();
    EXPECT_EQ(set.Match(Location::OfFile("/none/" + Join(path, "/"))).groups,
              expected)
        << Join(path, "/");
  }
  EXPECT_GT(matches, 1000);
}

}  // namespace
}  // namespace toco_log::test
