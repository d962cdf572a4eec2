#include "libtoco_log/src/io/archive/container.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/status_matchers.h"
#include "tests/support/zip_builder.h"

namespace toco_log::test {
namespace {

TEST(ZipContainerTest, ReadsStoredAndDeflatedMembersBehindOtherData) {
  const std::vector<ZipMember> members = {
      {"stored", "plain"},
      {"packed", std::string(200'000, 'z'), true},
      {"e", ""}};
  // Offsets may count from the start of the file, or from that of the zip.
  for (const std::string& file :
       {MakeZip(members, "prefix"), "prefix" + MakeZip(members)}) {
    const auto zip = ValueOf(OpenZip(Bytes(file), 3));
    ASSERT_EQ(zip->members().size(), 3);
    for (size_t index = 0; index < members.size(); ++index) {
      const std::string& content = members[index].content;
      EXPECT_EQ(zip->members()[index].name, members[index].name);
      EXPECT_EQ(zip->members()[index].size, content.size());
      EXPECT_EQ(zip->members()[index].is_compressed, index == 1);
      EXPECT_EQ(ValueOf(zip->Peek(index, 3)).view(), content.substr(0, 3));
      EXPECT_EQ(ValueOf(zip->Open(index)).view(), content);
    }
    EXPECT_ERROR(OpenZip(Bytes(file), 2), "3 members, past the limit of 2");
  }
}

TEST(ZipContainerTest, SaysWhyItCannotUnpack) {
  const auto open_with = [](size_t field, char value) {
    std::string file = MakeZip({{"a", "content"}});
    file[file.find("PK\1\2") + field] = value;
    return ValueOf(OpenZip(Bytes(file), 1))->Open(0);
  };
  EXPECT_ERROR(open_with(/*flags*/ 8, 1), "'a' is encrypted");
  EXPECT_ERROR(open_with(/*method*/ 10, 14), "packed by method 14");
  EXPECT_ERROR(open_with(/*crc*/ 16, 1), "checksum is wrong");
  EXPECT_ERROR(open_with(/*size*/ 26, 1), "'a' is cut short or damaged");
}

}  // namespace
}  // namespace toco_log::test
