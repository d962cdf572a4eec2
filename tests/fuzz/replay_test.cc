#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstddef>
#include <filesystem>
#include <random>
#include <string>

#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace toco_log::test {
namespace {

// The seeds, and every input that has shown a fault.
TEST(FuzzReplayTest, EveryKeptInputAndSeededDamageToItPass) {
  std::mt19937 random = SeededRandom();
  for (const FuzzTarget& target : FuzzTargets()) {
    size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(
             SourcePath(fmt::format("tests/fuzz/inputs/{}", target.name)))) {
      const std::string bytes = ReadFile(entry.path());
      EXPECT_NO_THROW(target.run(bytes)) << entry.path();
      for (int round = 0; round < 10; ++round)
        EXPECT_NO_THROW(target.run(WithFlippedBytes(bytes, random)))
            << entry.path();
      ++count;
    }
    EXPECT_GT(count, 0) << target.name;
  }
}

}  // namespace
}  // namespace toco_log::test
