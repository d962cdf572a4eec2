#include "libtoco_log/src/summary/events/event_tail.h"

#include <unistd.h>

#include <unordered_set>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/io/proto/tfrecord.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/summary/events/event_files.h"

namespace toco_log {
namespace {

std::optional<OwnFile> ReadOwnFile(const std::string& path, int access_mode) {
  if (!OwnFileNumber(path) || access(path.c_str(), access_mode) != 0)
    return std::nullopt;
  absl::StatusOr<InputFile> input = InputFile::Open(path);
  if (!input.ok()) return std::nullopt;
  input->LeaveUnprotected();
  OwnFile file = {
      path, std::move(*input).ReadAll(UINT64_MAX).value_or(Bytes()), {}, false};
  const auto keep = [&](uint64_t /*offset*/, std::string_view data) {
    file.records.push_back(data);
    return absl::OkStatus();
  };
  const auto stop_at_damage = [&](const RecordGap& gap) {
    file.has_cut_tail = gap.cause == RecordGap::Cause::kCutTail;
    return file.has_cut_tail ? absl::OkStatus() : absl::CancelledError();
  };
  if (!ScanRecords(file.bytes, {keep, stop_at_damage}).ok() ||
      file.records.empty())
    return std::nullopt;
  return file;
}

}  // namespace

const OwnFile* EventTail::FileFromEnd(size_t index) {
  if (index >= paths_.size()) return nullptr;
  while (files_.size() <= index) {
    std::optional<OwnFile> file =
        ReadOwnFile(paths_[paths_.size() - 1 - files_.size()], access_mode_);
    if (!file) return nullptr;
    files_.push_back(*std::move(file));
  }
  return &files_[index];
}

std::optional<EventTail::Range> EventTail::FindCopiedRange() {
  if (FileFromEnd(1) == nullptr) return std::nullopt;
  const std::unordered_set<std::string_view> copies(
      files_.front().records.begin(), files_.front().records.end());
  std::optional<Range> copied;
  for (size_t index = 1; FileFromEnd(index) != nullptr; ++index) {
    const OwnFile* file = FileFromEnd(index);
    for (size_t record = file->records.size() - 1; record > 0; --record) {
      if (!copies.contains(file->records[record])) return copied;
      copied = {index, record};
    }
  }
  return copied;
}

std::vector<EventTail::Cut> EventTail::FindMovedEvents() {
  std::vector<Cut> cuts;
  const std::optional<Range> moved = FindCopiedRange();
  for (size_t index = 1; moved && index <= moved->file; ++index) {
    const OwnFile& file = files_[index];
    Cut& cut = cuts.emplace_back(Cut{file.path, 0});
    if (const size_t kept = moved->StartIn(index); kept > 1) {
      cut.size = file.records[kept].begin() - kRecordHeadBytes -
                 file.bytes.view().begin();
    }
  }
  return cuts;
}

}  // namespace toco_log
