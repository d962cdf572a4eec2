#include "libtoco_log/summary/event_writer.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/io/proto/tfrecord.h"
#include "libtoco_log/src/base/clock.h"
#include "libtoco_log/src/base/environment.h"
#include "libtoco_log/src/io/file_descriptor.h"
#include "libtoco_log/src/io/output_file.h"
#include "libtoco_log/src/summary/events/event_files.h"
#include "libtoco_log/src/summary/events/event_tail.h"
#include "proto/tensorflow_event.pb.h"

namespace toco_log {
namespace {

// Each call checks the last file, so this bounds its time.
constexpr uint64_t kFullFileBytes = uint64_t{8} << 20;
constexpr uint64_t kLookBackBytes = uint64_t{64} << 20;

struct StepRecord {
  int64_t step = 0;
  std::string framed;
};

absl::Status SyncToDisk(const std::string& path) {
  TOCO_ASSIGN_OR_RETURN(const FileDescriptor file,
                        FileDescriptor::Open(path, O_RDONLY, path));
  // Some file systems cannot sync a folder.
  if (fsync(file.number()) == 0 || errno == EINVAL) return absl::OkStatus();
  return SystemError(path, errno);
}

// A log folder that this process has locked.
class LogFolder {
 public:
  LogFolder(std::string path, double wall_time)
      : path_(std::move(path)), wall_time_(wall_time) {}

  absl::Status Write(int64_t step, std::span<const std::string> summaries) {
    std::set<std::string> tags;
    std::vector<StepRecord> added;
    for (const std::string& summary : summaries) {
      tf::Event event;
      event.set_wall_time(wall_time_);
      event.set_step(step);
      TOCO_RETURN_IF_ERROR(
          WithContext("a summary", DecodeProto(summary, ProtoEncoding::kBinary,
                                               *event.mutable_summary())));
      for (const auto& value : event.summary().value())
        tags.insert(value.tag());
      added.push_back({step, FrameRecord(event.SerializeAsString())});
    }
    TOCO_RETURN_IF_ERROR(List());
    // An earlier call may have been killed in the middle of a move.
    TOCO_RETURN_IF_ERROR(RemoveMovedEvents());
    if (const auto later = FindLaterSteps(step, std::move(tags)))
      return Reorder(*later, added);
    const OwnFile* last = tail_.FileFromEnd(0);
    const bool can_append = last != nullptr && !last->has_cut_tail &&
                            last->bytes.size() < kFullFileBytes;
    return can_append ? Append(*last, added) : StartFile(added);
  }

 private:
  absl::Status List() {
    TOCO_ASSIGN_OR_RETURN(std::vector<std::string> paths,
                          ListEventFiles(path_));
    tail_ = EventTail(std::move(paths), W_OK);
    return absl::OkStatus();
  }

  // Reads backward, until each of `tags` has been seen at `step` or before.
  std::optional<EventTail::Range> FindLaterSteps(int64_t step,
                                                 std::set<std::string> tags) {
    std::optional<EventTail::Range> later;
    uint64_t bytes_read = 0;
    for (size_t index = 0; !tags.empty() && bytes_read < kLookBackBytes;
         ++index) {
      const OwnFile* file = tail_.FileFromEnd(index);
      if (file == nullptr) break;
      bytes_read += file->bytes.size();
      for (size_t record = file->records.size() - 1;
           record > 0 && !tags.empty(); --record) {
        const tf::Event event = Parse(file->records[record]);
        for (const auto& value : event.summary().value()) {
          if (event.step() <= step) tags.erase(value.tag());
          if (tags.contains(value.tag())) later = {index, record};
        }
      }
    }
    return later;
  }

  // TensorBoard treats a lower step as a restart, and drops the later steps. So
  // those move to a new file, after the new events. Until the originals are
  // removed, their copies supersede them in the same way.
  absl::Status Reorder(EventTail::Range later,
                       const std::vector<StepRecord>& added) {
    std::vector<StepRecord> records;
    for (size_t file = later.file + 1; file-- > 0;) {
      for (const std::string_view data :
           std::span(tail_.FileFromEnd(file)->records)
               .subspan(later.StartIn(file))) {
        records.push_back({Parse(data).step(), FrameRecord(data)});
      }
    }
    records.insert(records.end(), added.begin(), added.end());
    std::ranges::stable_sort(records, {}, &StepRecord::step);
    TOCO_RETURN_IF_ERROR(StartFile(records));
    TOCO_RETURN_IF_ERROR(List());
    return RemoveMovedEvents();
  }

  // Removes the newest first, so that the next call can go on after a kill.
  absl::Status RemoveMovedEvents() {
    const std::vector<EventTail::Cut> cuts = tail_.FindMovedEvents();
    if (cuts.empty()) return absl::OkStatus();
    TOCO_RETURN_IF_ERROR(SyncToDisk(tail_.last_path()));
    TOCO_RETURN_IF_ERROR(SyncToDisk(path_));
    for (const auto& [path, size] : cuts) {
      const int result = size == 0
                             ? unlink(path.c_str())
                             : truncate(path.c_str(), static_cast<off_t>(size));
      if (result != 0) return SystemError(path, errno);
    }
    return List();
  }

  static absl::Status Append(const OwnFile& last,
                             const std::vector<StepRecord>& records) {
    TOCO_ASSIGN_OR_RETURN(
        FileDescriptor file,
        FileDescriptor::Open(last.path, O_WRONLY | O_APPEND, last.path));
    // A failure leaves a truncated record, and the next call then starts a new
    // file.
    TOCO_RETURN_IF_ERROR(file.Write(Join(records)));
    return file.Close();
  }

  absl::Status StartFile(const std::vector<StepRecord>& records) const {
    tf::Event version;
    version.set_wall_time(wall_time_);
    version.set_file_version("brain.Event:2");
    return WriteFile(NextPath(),
                     FrameRecord(version.SerializeAsString()) + Join(records));
  }

  // TensorBoard reads in name order and never goes back, so this sorts last.
  std::string NextPath() const {
    const std::string last = tail_.last_path();
    if (const auto number = OwnFileNumber(last)) {
      return fmt::format("{}{:0{}}",
                         last.substr(0, last.size() - kOwnNumberDigits),
                         *number + 1, kOwnNumberDigits);
    }
    const std::string name = fmt::format("events.out.tfevents.{:010.0f}.{}",
                                         std::floor(wall_time_), HostName());
    const std::string path = std::filesystem::path(path_) / name;
    return fmt::format("{}{}{:0{}}", std::max(path, last), kOwnFileMark, 0,
                       kOwnNumberDigits);
  }

  static tf::Event Parse(std::string_view data) {
    tf::Event event;
    std::ignore = DecodeProto(data, ProtoEncoding::kBinary, event);
    return event;
  }

  static std::string Join(const std::vector<StepRecord>& records) {
    std::string bytes;
    for (const StepRecord& record : records) bytes += record.framed;
    return bytes;
  }

  std::string path_;
  double wall_time_;
  EventTail tail_;
};

}  // namespace

absl::Status WriteEvents(const std::string& logdir, int64_t step,
                         std::span<const std::string> summaries) {
  TOCO_ASSIGN_OR_RETURN(const int64_t micros, OutputTimeMicros());
  TOCO_RETURN_IF_ERROR(MakeFolder(logdir));
  if (summaries.empty()) return absl::OkStatus();
  TOCO_ASSIGN_OR_RETURN(const FileDescriptor lock, LockFolder(logdir, LOCK_EX));
  return LogFolder(logdir, static_cast<double>(micros) / 1e6)
      .Write(step, summaries);
}

}  // namespace toco_log
