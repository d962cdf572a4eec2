#include "libtoco_log/io/zip_archive.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/status_matchers.h"
#include "tests/support/zip_builder.h"

namespace toco_log::test {
namespace {

ZipArchive OpenZip(const std::string& bytes) {
  return ValueOf(ZipArchive::Open(Bytes(bytes)));
}

TEST(ZipArchiveTest, ReadsStoredAndDeflatedMembersBehindOtherData) {
  const std::vector<ZipMember> members = {
      {"stored", "plain"},
      {"packed", std::string(200'000, 'z'), true},
      {"e", ""}};
  // Offsets may count from the start of the file, or from that of the zip.
  for (const std::string& file :
       {MakeZip(members, "prefix"), "prefix" + MakeZip(members)}) {
    const ZipArchive zip = OpenZip(file);
    const std::vector<ZipEntry> entries = ValueOf(zip.List(3));
    ASSERT_EQ(entries.size(), 3);
    for (size_t index = 0; index < entries.size(); ++index) {
      const std::string& content = members[index].content;
      EXPECT_EQ(entries[index].name, members[index].name);
      EXPECT_EQ(ValueOf(zip.ReadHead(entries[index], 3)), content.substr(0, 3));
      EXPECT_EQ(ValueOf(zip.Read(entries[index])).view(), content);
      EXPECT_OK(CheckCrc32(entries[index], Bytes(content)));
    }
    EXPECT_ERROR(CheckCrc32(entries[0], Bytes("plaiN")), "checksum is wrong");
    EXPECT_ERROR(zip.List(2), "3 members, past the limit of 2");
  }
}

TEST(ZipArchiveTest, SaysWhyItCannotUnpack) {
  const auto read_with = [](size_t field, char value) {
    std::string file = MakeZip({{"a", "content"}});
    file[file.find("PK\1\2") + field] = value;
    const ZipArchive zip = OpenZip(file);
    return zip.Read(ValueOf(zip.List(1)).front());
  };
  EXPECT_ERROR(read_with(/*flags*/ 8, 1), "'a' is encrypted");
  EXPECT_ERROR(read_with(/*method*/ 10, 14), "packed by method 14");
  EXPECT_ERROR(read_with(/*size*/ 26, 1), "'a' is cut short or damaged");
}

}  // namespace
}  // namespace toco_log::test
