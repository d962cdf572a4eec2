#include "libtoco_log/src/io/protected_inputs.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <utility>

#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/output_file.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

TEST(ProtectedInputsTest, AFileThatWasReadIsNotWrittenUnderAnyName) {
  const TempDir dir;
  const std::string input = dir.Write("input", "old");
  std::filesystem::create_symlink(input, dir.Path("soft"));
  std::filesystem::create_hard_link(input, dir.Path("hard"));
  {
    const InputProtection protection;
    EXPECT_OK(ReadWholeFile(input, 100));
    for (const char* name : {"input", "./input", "soft", "hard"}) {
      EXPECT_ERROR(WriteFile(dir.Path(name), "new"), "also the output");
      EXPECT_ERROR(FileDescriptor::Open(dir.Path(name), O_WRONLY, name),
                   "also the output");
    }
    EXPECT_OK(WriteFile(dir.Write("other", "old"), "new"));
    EXPECT_EQ(dir.Read("input"), "old");
  }
  EXPECT_OK(WriteFile(input, "new"));
}

TEST(ProtectedInputsTest, AnInputThatIsReadAfterTheOutputIsOpenedCountsToo) {
  const TempDir dir;
  const InputProtection protection;
  OutputFile output = ValueOf(OutputFile::Open(dir.Write("input", "old")));
  EXPECT_OK(ReadWholeFile(dir.Path("input"), 100));
  EXPECT_ERROR(std::move(output).Commit(), "also the output");
  EXPECT_EQ(dir.Read("input"), "old");
}

TEST(ProtectedInputsTest, ALookAtTheHeadOrAtOurOwnOutputDoesNotCount) {
  const TempDir dir;
  const InputProtection protection;
  InputFile input = ValueOf(InputFile::Open(dir.Write("file", "old")));
  input.LeaveUnprotected();
  EXPECT_OK(std::move(input).ReadAll(100));
  EXPECT_OK(WriteFile(dir.Path("file"), "new"));
}

}  // namespace
}  // namespace toco_log::test
