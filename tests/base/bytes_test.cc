#include "libtoco_log/base/bytes.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "libtoco_log/src/base/sha256.h"
#include "libtoco_log/src/io/spool.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

TEST(CheckedSliceTest, RefusesAnyRangeThatLeavesTheData) {
  constexpr uint64_t kHuge = std::numeric_limits<uint64_t>::max();
  EXPECT_EQ(CheckedSlice("abcd", 1, 3), "bcd");
  EXPECT_EQ(CheckedSlice("abcd", 4, 0), "");
  EXPECT_EQ(CheckedSlice("abcd", 1, 4), std::nullopt);
  EXPECT_EQ(CheckedSlice("abcd", 5, 0), std::nullopt);
  EXPECT_EQ(CheckedSlice("abcd", 2, kHuge), std::nullopt);
  EXPECT_EQ(CheckedSlice("abcd", kHuge, 2), std::nullopt);
}

TEST(BytesTest, ASliceKeepsTheStorageAlive) {
  const Bytes slice = *Bytes(std::string(100, 'x') + "tail").Slice(100, 4);
  EXPECT_EQ(slice.view(), "tail");
}

TEST(SpoolTest, KeepsEveryByteOnceItMovesToAFile) {
  Spool spool;
  std::string all;
  for (char byte = 'a'; all.size() <= 2 * Spool::kMaxBytesInMemory; ++byte) {
    const std::string piece(1'000'003, byte);
    EXPECT_OK(spool.Append(piece));
    all += piece;
  }
  const Bytes bytes = ValueOf(std::move(spool).Finish());
  // The first pass lets go of the pages that the second reads.
  for (int pass = 0; pass < 2; ++pass) {
    std::string visited;
    bytes.ForEachChunk([&](std::string_view chunk) { visited += chunk; });
    EXPECT_TRUE(visited == all);
  }
}

TEST(SpoolTest, NamesTheFolderThatItCannotUse) {
  const ScopedSetting folder("TMPDIR", "/no/such/folder");
  EXPECT_ERROR(Spool().Append(std::string(Spool::kMaxBytesInMemory + 1, 'x')),
               "/no/such/folder (see TMPDIR): No such file");
}

TEST(AlignedTest, CopiesOnlyWhatIsMisaligned) {
  const Bytes bytes(std::string(64, 'x'));
  EXPECT_EQ(ValueOf(Aligned(bytes)).view().data(), bytes.view().data());
  const Bytes copy = ValueOf(Aligned(*bytes.Slice(3, 40)));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(copy.view().data()) % 8, 0);
  EXPECT_EQ(copy.view(), std::string(40, 'x'));
}

TEST(Sha256Test, GivesThePublishedDigests) {
  EXPECT_EQ(Sha256Hex(Bytes()),
            "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  uint64_t reported = 0;
  EXPECT_EQ(
      Sha256Hex(Bytes(std::string(1'000'000, 'a')),
                [&](uint64_t done, uint64_t /*total*/) { reported = done; }),
      "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
  EXPECT_EQ(reported, 1'000'000);
}

}  // namespace
}  // namespace toco_log::test
