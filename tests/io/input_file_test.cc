#include "libtoco_log/src/io/input_file.h"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <string>
#include <thread>

#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

constexpr uint64_t kNoLimit = UINT64_MAX;

TEST(InputFileTest, ReadsFilesOfEverySizeAroundItsHead) {
  const TempDir dir;
  for (const size_t size : {0, 1, 4095, 4096, 4097, 300'000}) {
    const std::string content(size, 'x');
    const std::string path = dir.Write("file", content);
    EXPECT_EQ(ValueOf(InputFile::Open(path)).head(), content.substr(0, 4096));
    EXPECT_EQ(ValueOf(ValueOf(InputFile::Open(path)).ReadAll(kNoLimit)).view(),
              content);
    std::string streamed;
    EXPECT_OK(ValueOf(InputFile::Open(path)).Stream([&](std::string_view part) {
      streamed += part;
      return absl::OkStatus();
    }));
    EXPECT_EQ(streamed, content);
  }
}

TEST(InputFileTest, ReadsAFifo) {
  const TempDir dir;
  ASSERT_EQ(mkfifo(dir.Path("fifo").c_str(), 0600), 0);
  const std::string content(200'000, 'y');
  const std::jthread writer([&] { dir.Write("fifo", content); });
  InputFile input = ValueOf(InputFile::Open(dir.Path("fifo")));
  EXPECT_EQ(ValueOf(std::move(input).ReadAll(kNoLimit)).view(), content);
}

TEST(InputFileTest, StopsAtItsLimit) {
  const TempDir dir;
  const std::string path = dir.Write("file", std::string(5000, 'x'));
  EXPECT_OK(ValueOf(InputFile::Open(path)).ReadAll(5000));
  EXPECT_ERROR(ValueOf(InputFile::Open(path)).ReadAll(4999), "limit of 4999");
  EXPECT_ERROR(ValueOf(InputFile::Open("/dev/zero")).ReadAll(9999), "limit");
}

TEST(InputFileTest, NamesWhatItCannotOpen) {
  const TempDir dir;
  EXPECT_ERROR(InputFile::Open(dir.Path("absent")), "absent: No such file");
  EXPECT_ERROR(InputFile::Open(dir.Path()), "Is a directory");
  EXPECT_ERROR(InputFile::Open(""), "name is empty");
}

}  // namespace
}  // namespace toco_log::test
