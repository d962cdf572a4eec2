#include "libtoco_log/io/mapping_guard.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <memory>
#include <string>

#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/output_file.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

// Runs in a child process, since it installs a signal handler. Exits with 3
// if the read after the guard raises SIGBUS again.
void ReadPastTheEnd(const TempDir& dir) {
  const std::string path = dir.Write("file", std::string(1 << 20, 'x'));
  const Bytes bytes = ValueOf(ReadWholeFile(path, UINT64_MAX));
  CatchShrinkingFiles([](std::string_view /*file*/) { _exit(3); });
  std::filesystem::resize_file(path, 0);
  const volatile char& last = bytes.view().back();
  const auto owner = std::make_shared<char>('?');
  const absl::Status status = GuardMappedReads([&] {
    const std::shared_ptr<char> copy(owner, owner.get());
    *copy = last;
    return WriteFile(dir.Path("result"), "made from zeros");
  });
  // The work ran to its end, and its destructors ran.
  if (absl::IsDataLoss(status) && *owner == '\0' && owner.use_count() == 1)
    *owner = last;
  _exit(0);
}

// Runs in a child process too. Exits with the number of chunks that it visits.
void VisitLostChunks(const TempDir& dir) {
  const std::string path = dir.Write("file", "");
  std::filesystem::resize_file(path, 64 << 20);
  const Bytes bytes = ValueOf(ReadWholeFile(path, UINT64_MAX));
  CatchShrinkingFiles([](std::string_view /*file*/) { _exit(0); });
  std::filesystem::resize_file(path, 0);
  int chunks = 0;
  GuardMappedReads([&] {
    bytes.ForEachChunk([&](std::string_view chunk) {
      const volatile char& first = chunk.front();
      if (first == '\0') ++chunks;
    });
    return absl::OkStatus();
  }).IgnoreError();
  _exit(chunks);
}

TEST(MappingGuardTest, AWalkStopsAtTheFirstLostChunk) {
  const TempDir dir;
  EXPECT_EXIT(VisitLostChunks(dir), testing::ExitedWithCode(1), "");
}

TEST(MappingGuardTest, LostPagesReadAsZerosAndTheResultIsAnError) {
  const TempDir dir;
  EXPECT_EXIT(ReadPastTheEnd(dir), testing::ExitedWithCode(3), "");
  EXPECT_THAT(dir.List(), testing::ElementsAre("file"));
}

}  // namespace
}  // namespace toco_log::test
