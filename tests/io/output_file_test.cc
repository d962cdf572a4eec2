#include "libtoco_log/src/io/output_file.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <utility>

#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

absl::Status WriteAndCommit(const std::string& path, std::string_view data) {
  OutputFile file = ValueOf(OutputFile::Open(path));
  const absl::Status written = file.Write(data);
  return written.ok() ? std::move(file).Commit() : written;
}

TEST(OutputFileTest, ChangesNothingBeforeTheCommit) {
  const TempDir dir;
  OutputFile file = ValueOf(OutputFile::Open(dir.Write("out", "old")));
  EXPECT_OK(file.Write("new"));
  EXPECT_EQ(dir.Read("out"), "old");
  EXPECT_OK(std::move(file).Commit());
  EXPECT_EQ(dir.Read("out"), "new");
  EXPECT_THAT(dir.List(), testing::ElementsAre("out"));
}

TEST(OutputFileTest, LeavesNothingBehindWithoutACommit) {
  const TempDir dir;
  EXPECT_OK(ValueOf(OutputFile::Open(dir.Path("out"))).Write("new"));
  EXPECT_THAT(dir.List(), testing::IsEmpty());
}

TEST(OutputFileTest, KeepsTheLinkAndThePermissionsOfWhatItReplaces) {
  namespace fs = std::filesystem;
  const TempDir dir;
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(dir.Write("target", "old"), private_file);
  fs::create_symlink("target", dir.Path("link"));
  EXPECT_OK(WriteAndCommit(dir.Path("link"), "new"));
  EXPECT_TRUE(fs::is_symlink(dir.Path("link")));
  EXPECT_EQ(dir.Read("target"), "new");
  EXPECT_EQ(fs::status(dir.Path("target")).permissions(), private_file);
}

TEST(OutputFileTest, WritesSeveralFilesOfOneFolderAtOnce) {
  const TempDir dir;
  OutputFile first = ValueOf(OutputFile::Open(dir.Path("first")));
  EXPECT_OK(first.Write("1"));
  EXPECT_OK(WriteAndCommit(dir.Path("second"), "2"));
  EXPECT_OK(std::move(first).Commit());
  EXPECT_EQ(dir.Read("first") + dir.Read("second"), "12");
}

TEST(OutputFileTest, ReportsWhatStopsIt) {
  const TempDir dir;
  std::filesystem::create_symlink("loop", dir.Path("loop"));
  EXPECT_ERROR(WriteAndCommit("/dev/full", "x"), "No space left on device");
  EXPECT_ERROR(OutputFile::Open(dir.Path("a/b")), "a/b: No such file");
  EXPECT_ERROR(OutputFile::Open(dir.Path()), "Is a directory");
  EXPECT_ERROR(OutputFile::Open(dir.Path("loop")), "Too many levels");
}

}  // namespace
}  // namespace toco_log::test
