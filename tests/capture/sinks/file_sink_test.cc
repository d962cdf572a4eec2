#include "libtoco_log/src/capture/sinks/file_sink.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "libtoco_log/base/bytes.h"
#include "libtoco_log/capture/capture_config.h"
#include "libtoco_log/capture/log_record.h"
#include "libtoco_log/capture/record_formatter.h"
#include "libtoco_log/src/base/unix_time.h"
#include "libtoco_log/src/io/archive/gzip.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace toco_log::test {
namespace {

constexpr int64_t kHour = 3600 * kMicrosPerSecond;

class FileSinkTest : public testing::Test {
 protected:
  FileSinkTest() { tzset(); }

  std::unique_ptr<FileSink> Make(
      const std::vector<std::pair<std::string, std::string>>& settings) {
    SinkConfig config;
    config.path = dir.Path("a.log");
    for (const auto& [key, value] : settings) EXPECT_OK(config.Set(key, value));
    return std::make_unique<FileSink>(
        config, RecordFormatter(RecordFormat::kText), [this] { return now; });
  }

  static void Write(FileSink& sink, const std::vector<std::string>& lines) {
    LogRecord record;
    for (const std::string& line : lines) {
      record.text = line;
      sink.Add(record);
    }
    EXPECT_OK(sink.Flush());
  }

  // "name=content" for each file.
  std::vector<std::string> Files() const {
    std::vector<std::string> files;
    for (const std::string& name : dir.List()) {
      const std::string content = dir.Read(name);
      files.push_back(
          name + "=" +
          (content.starts_with(kGzipMagic)
               ? std::string(ValueOf(Gunzip(Bytes(content))).content.view())
               : content));
    }
    return files;
  }

  const ScopedSetting zone{"TZ", "EST5"};
  TempDir dir;
  int64_t now = 1'700'000'000'000'000;  // 2023-11-14, 17:13 in that zone.
};

using testing::ElementsAre;

TEST_F(FileSinkTest, RollsOverAtLocalMidnight) {
  const auto sink = Make({{"rotate", "daily"}});
  for (const auto& [hours, line] : {std::pair(0, "a"),
                                    {6, "b"},
                                    {1, "c"},
                                    {72, "d"},
                                    {-79, "e"},
                                    {24, "f"}}) {
    now += hours * kHour;
    Write(*sink, {line});
  }
  // The clock was put back, so the 14th came twice.
  EXPECT_THAT(Files(),
              ElementsAre("a.log=f\n", "a.log.2023-11-14=a\nb\n",
                          "a.log.2023-11-14_000000001=e\n",
                          "a.log.2023-11-15=c\n", "a.log.2023-11-18=d\n"));
}

TEST_F(FileSinkTest, KeepsAndGzipsOnlyItsOwnOldFiles) {
  dir.Write("a.log.notes", "mine");
  const auto sink =
      Make({{"rotate", "hourly"}, {"keep", "2"}, {"gzip", "true"}});
  for (const char* line : {"a", "b", "c", "d"}) {
    Write(*sink, {line});
    now += kHour;
  }
  EXPECT_OK(sink->Close());
  EXPECT_THAT(Files(),
              ElementsAre("a.log=d\n", "a.log.2023-11-14T18.gz=b\n",
                          "a.log.2023-11-14T19.gz=c\n", "a.log.notes=mine"));
}

TEST_F(FileSinkTest, AGzippedFileHasTheLogsPermissionsWhenItAppears) {
  namespace fs = std::filesystem;
  fs::permissions(dir.Write("a.log", "secret\n"),
                  fs::perms::owner_read | fs::perms::owner_write);
  const FileDescriptor watch(inotify_init1(IN_NONBLOCK), "inotify");
  inotify_add_watch(watch.number(), dir.Path().c_str(), IN_ATTRIB);
  const auto sink = Make({{"rotate", "1"}, {"gzip", "true"}});
  Write(*sink, {"a"});
  EXPECT_OK(sink->Close());
  EXPECT_EQ(fs::status(dir.Path("a.log.000000001.gz")).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  // No mode was changed under that name.
  std::string events(4096, '\0');
  std::ignore = read(watch.number(), events.data(), events.size());
  EXPECT_EQ(events.find(".gz"), std::string::npos);
}

TEST_F(FileSinkTest, AfterARestartAppendsOrRollsOverByTheFilesTime) {
  const auto written_at = [&](int64_t micros) {
    const timespec time = {.tv_sec = micros / kMicrosPerSecond, .tv_nsec = 0};
    ASSERT_EQ(utimensat(AT_FDCWD, dir.Path("a.log").c_str(),
                        std::array{time, time}.data(), 0),
              0);
  };
  dir.Write("a.log", "killed in mid-li");
  written_at(now - kHour);
  Write(*Make({{"rotate", "daily"}}), {"a"});
  written_at(now - (24 * kHour));
  Write(*Make({{"rotate", "daily"}}), {"b"});
  EXPECT_THAT(Files(), ElementsAre("a.log=b\n",
                                   "a.log.2023-11-13=killed in mid-li\na\n"));
}

TEST_F(FileSinkTest, KeepsWritingWhereItCannotRollOver) {
  ASSERT_EQ(
      symlink(dir.Write("target", "old\n").c_str(), dir.Path("a.log").c_str()),
      0);
  const auto sink = Make({{"rotate", "4"}});
  sink->Add(LogRecord());
  EXPECT_ERROR(sink->Flush(), "a symbolic link cannot be rolled over");
  EXPECT_THAT(Files(), ElementsAre("a.log=old\n\n", "target=old\n\n"));
}

TEST_F(FileSinkTest, ReadsALargeFolderSeldomAndOverwritesNoOldFile) {
  const FileDescriptor watch(inotify_init1(IN_NONBLOCK), "inotify");
  const auto sink = Make({{"rotate", "1"}});
  Write(*sink, std::vector<std::string>(800, "a"));
  inotify_add_watch(watch.number(), dir.Path().c_str(), IN_CLOSE_NOWRITE);
  // Nothing but the folder itself is opened for reading.
  const auto was_listed = [&] {
    std::array<char, 4096> events = {};
    return read(watch.number(), events.data(), events.size()) > 0;
  };
  int listings = 0;
  for (int count = 0; count < 200; ++count) {
    Write(*sink, {"a"});
    listings += was_listed() ? 1 : 0;
  }
  EXPECT_THAT(listings, testing::AllOf(testing::Gt(0), testing::Lt(10)));
  dir.Write("a.log.000001000", "another's");
  Write(*sink, {"a"});
  EXPECT_EQ(dir.Read("a.log.000001000"), "another's");
}

TEST_F(FileSinkTest, SplitsNoRecordBetweenFiles) {
  Write(*Make({{"rotate", "8"}}), {"aaa", "bbb", "c", "d\nd\nd\nd\nd", "e"});
  Write(*Make({{"rotate", "8"}}), {"f", "gggg"});
  EXPECT_THAT(Files(), ElementsAre("a.log=gggg\n", "a.log.000000001=aaa\nbbb\n",
                                   "a.log.000000002=c\n",
                                   "a.log.000000003=d\nd\nd\nd\nd\n",
                                   "a.log.000000004=e\nf\n"));
}

}  // namespace
}  // namespace toco_log::test
