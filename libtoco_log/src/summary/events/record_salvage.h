// Finds damage in an event or TFRecord file, and copies the whole records.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_EVENTS_RECORD_SALVAGE_H_
#define LIBTOCO_LOG_SRC_SUMMARY_EVENTS_RECORD_SALVAGE_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/base/verdict.h"
#include "libtoco_log/io/proto/tfrecord.h"
#include "libtoco_log/src/io/output_file.h"
#include "libtoco_log/src/summary/events/record_file.h"

namespace toco_log {

struct RecordReport {
  Compression compression = Compression::kNone;
  uint64_t records = 0;
  std::vector<RecordGap> gaps;

  // "whole", "cut" or "damaged".
  std::string_view condition() const;
  // Failed by any gap.
  Verdict verdict() const;
};

absl::StatusOr<RecordReport> CheckRecords(const RecordFile& file);

// Writes the whole records of `file` to `copy`, with `compression`. It is an
// error if a damaged file has none.
absl::StatusOr<RecordReport> SalvageRecords(const RecordFile& file,
                                            Compression compression,
                                            OutputFile& copy);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_EVENTS_RECORD_SALVAGE_H_
