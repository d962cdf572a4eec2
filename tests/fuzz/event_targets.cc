#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/io/proto/tfrecord.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/archive/gzip.h"
#include "libtoco_log/src/summary/events/record_file.h"
#include "libtoco_log/src/summary/events/record_salvage.h"
#include "libtoco_log/src/summary/runs/requirement.h"
#include "libtoco_log/src/summary/runs/run_reader.h"
#include "libtoco_log/summary/event_reader.h"
#include "tests/fuzz/support.h"
#include "tests/fuzz/targets.h"

namespace toco_log::test {
namespace {

void FuzzTfRecord(std::string_view bytes) {
  // A fuzzer finds no checksums, so the input also goes inside a record.
  const std::string file = std::string(bytes) + FrameRecord(bytes);
  uint64_t covered = 0;
  const auto cover = [&](uint64_t offset, uint64_t size) {
    Require(offset == covered && size > 0,
            "records and gaps follow each other");
    covered += size;
    return absl::OkStatus();
  };
  ScanRecords(
      Bytes(file),
      {.record =
           [&](uint64_t offset, std::string_view data) {
             return cover(offset, data.size() + kRecordFrameBytes);
           },
       .gap =
           [&](const RecordGap& gap) { return cover(gap.offset, gap.size); }})
      .IgnoreError();
  Require(covered == file.size(), "every byte is accounted for");
  const MemoryFile events(FrameRecord("") + file);
  ReadSeries(events.path(), "t").IgnoreError();
  ReadRuns({.paths = {events.path()}}, [](const std::string& /*tag*/,
                                          std::string_view /*kind*/) {
    return true;
  }).IgnoreError();
}

void FuzzCompressedRecords(std::string_view bytes) {
  const absl::StatusOr<RecordFile> file =
      OpenRecordFile(MemoryFile(bytes).path());
  if (!file.ok()) return;
  const absl::StatusOr<RecordReport> report = CheckRecords(*file);
  if (!report.ok() || file->compression == Compression::kNone) return;
  const absl::StatusOr<Unzipped> unzipped = Gunzip(file->bytes);
  Require(!report->gaps.empty() || (unzipped.ok() && unzipped->is_whole),
          "only a whole stream has no gap");
}

void FuzzRequirement(std::string_view text) {
  const absl::StatusOr<Requirement> requirement = ParseRequirement(text);
  if (!requirement.ok()) return;
  Require(!requirement->tag.empty() && Contains(text, requirement->tag),
          "the tag is a part of the text");
  Require(requirement->aggregate == Aggregate::kStep ||
              !requirement->IsMetBy({0, 0, Scalar{std::nan(""), true}}),
          "NaN meets nothing");
}

}  // namespace

std::span<const FuzzTarget> EventTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"tfrecord", FuzzTfRecord},
      {"compressed_records", FuzzCompressedRecords},
      {"requirement", FuzzRequirement},
  });
  return kTargets;
}

}  // namespace toco_log::test
