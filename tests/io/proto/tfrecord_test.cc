#include "libtoco_log/io/proto/tfrecord.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/base/crc32c.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

// "data" for each record, and "cause@offset+size" for each gap.
std::vector<std::string> Scanned(const std::string& file) {
  std::vector<std::string> found;
  EXPECT_OK(ScanRecords(Bytes(file), {.record =
                                          [&](uint64_t, std::string_view data) {
                                            found.emplace_back(data);
                                            return absl::OkStatus();
                                          },
                                      .gap =
                                          [&](const RecordGap& gap) {
                                            found.push_back(fmt::format(
                                                "{}@{}+{}", gap.CauseName(),
                                                gap.offset, gap.size));
                                            return absl::OkStatus();
                                          }}));
  return found;
}

using testing::ElementsAre;

TEST(TfRecordTest, KnowsTheStandardCheckValue) {
  EXPECT_EQ(Crc32c("6789", Crc32c("12345")), 0xe3069283);
}

TEST(TfRecordTest, TellsACutTailAtEveryLength) {
  const std::string file = FrameRecord("") + FrameRecord("second");
  EXPECT_THAT(Scanned(file), ElementsAre("", "second"));
  for (size_t size = 17; size < file.size(); ++size) {
    EXPECT_THAT(Scanned(file.substr(0, size)),
                ElementsAre("", fmt::format("cut_tail@16+{}", size - 16)));
  }
}

TEST(TfRecordTest, LosesOnlyTheRecordWithAChangedByte) {
  for (size_t place = 17; place < 34; ++place) {
    std::string file = FrameRecord("a") + FrameRecord("b") + FrameRecord("c");
    file[place] ^= 4;
    EXPECT_THAT(
        Scanned(file),
        ElementsAre("a", place < 29 ? "bad_length@17+17" : "bad_checksum@17+17",
                    "c"));
  }
}

TEST(TfRecordTest, FindsItsWayPastZerosAndARestartedWriter) {
  const std::string a = FrameRecord("a");
  EXPECT_THAT(Scanned(a + std::string(4097, '\0') + a),
              ElementsAre("a", "zeros@17+4097", "a"));
  EXPECT_THAT(Scanned(a + std::string(20, '\0') + a.substr(0, 14)),
              ElementsAre("a", "zeros@17+20", "cut_tail@37+14"));
  // The length that was cut off reaches over whole records, or past the end.
  for (const size_t length : {20, 2000}) {
    EXPECT_THAT(
        Scanned(FrameRecord(std::string(length, 'x')).substr(0, 19) + a + a),
        ElementsAre("cut_record@0+19", "a", "a"));
  }
}

// Reading the data of each would be 200 GB.
TEST(TfRecordTest, GetsThroughOverlappingFalseLengths) {
  const std::string data(2'000'000, 'x');
  std::string file;
  for (const std::string head = RecordHead(data); file.size() < 1'200'000;)
    file += head;
  EXPECT_TRUE(Scanned(file + FrameRecord(data)).back() == data);
}

TEST(TfRecordTest, IndexesTheChecksumOfAnyRange) {
  std::mt19937 random = SeededRandom();
  std::string file(5000, '\0');
  for (char& byte : file) byte = static_cast<char>(random());
  const Crc32cIndex index(file);
  for (int round = 0; round < 500; ++round) {
    const size_t offset = random() % 5001;
    const size_t size = random() % (5001 - offset);
    EXPECT_EQ(index.Of(offset, size), Crc32c(file.substr(offset, size)));
  }
}

}  // namespace
}  // namespace toco_log::test
