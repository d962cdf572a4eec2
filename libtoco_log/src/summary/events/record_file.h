// Reads an event or TFRecord file, which may be compressed as a whole.

#ifndef LIBTOCO_LOG_SRC_SUMMARY_EVENTS_RECORD_FILE_H_
#define LIBTOCO_LOG_SRC_SUMMARY_EVENTS_RECORD_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"
#include "libtoco_log/io/proto/tfrecord.h"
#include "libtoco_log/src/io/archive/compression.h"

namespace toco_log {

// The compression types of TensorFlow's TFRecordWriter.

struct RecordFile {
  std::string name;
  Bytes bytes;  // As they are stored.
  Compression compression = Compression::kNone;
};

// A file in another known format is an error, compressed or not.
absl::StatusOr<RecordFile> OpenRecordFile(const std::string& path);

// As ScanRecords, with offsets into the unpacked bytes. After damage to a gzip
// member, it goes on at the next member.
absl::Status ScanRecordFile(const RecordFile& file,
                            const RecordVisitor& visitor);

// Whether `gap` is what a writer leaves that was killed or has not finished.
bool IsCutTail(const RecordGap& gap);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_SUMMARY_EVENTS_RECORD_FILE_H_
