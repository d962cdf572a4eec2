#include "libtoco_log/src/summary/events/record_salvage.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "absl/status/status.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/archive/gzip.h"

namespace toco_log {
namespace {

// Passes each whole record, with its length and checksums, to `keep`.
absl::StatusOr<RecordReport> ReportOnRecords(
    const RecordFile& file,
    const std::function<absl::Status(std::string_view)>& keep) {
  RecordReport report;
  report.compression = file.compression;
  const auto count = [&](uint64_t /*offset*/, std::string_view data) {
    ++report.records;
    return keep(
        {data.begin() - kRecordHeadBytes, data.size() + kRecordFrameBytes});
  };
  const auto skip = [&](const RecordGap& gap) {
    report.gaps.push_back(gap);
    return absl::OkStatus();
  };
  TOCO_RETURN_IF_ERROR(ScanRecordFile(file, {count, skip}));
  return report;
}

}  // namespace

Verdict RecordReport::verdict() const {
  Verdict verdict;
  if (!gaps.empty()) verdict.Fail(gaps.front().Describe());
  return verdict;
}

std::string_view RecordReport::condition() const {
  if (gaps.empty()) return "whole";
  return std::ranges::all_of(gaps, IsCutTail) ? "cut" : "damaged";
}

absl::StatusOr<RecordReport> CheckRecords(const RecordFile& file) {
  return ReportOnRecords(
      file, [](std::string_view /*record*/) { return absl::OkStatus(); });
}

absl::StatusOr<RecordReport> SalvageRecords(const RecordFile& file,
                                            Compression compression,
                                            OutputFile& copy) {
  std::optional<Deflater> deflater;
  if (compression != Compression::kNone) {
    TOCO_ASSIGN_OR_RETURN(deflater,
                          Deflater::Create(compression == Compression::kGzip
                                               ? Deflater::Header::kGzip
                                               : Deflater::Header::kZlib));
  }
  const auto write = [&](std::string_view record) {
    if (!deflater) return copy.Write(record);
    return copy.Write(deflater->Compress(record, /*is_last=*/false));
  };
  TOCO_ASSIGN_OR_RETURN(RecordReport report, ReportOnRecords(file, write));
  if (report.records == 0 && !report.gaps.empty())
    return DamageError("{}: it has no whole record to keep", file.name);
  if (deflater)
    TOCO_RETURN_IF_ERROR(copy.Write(deflater->Compress("", /*is_last=*/true)));
  return report;
}

}  // namespace toco_log
