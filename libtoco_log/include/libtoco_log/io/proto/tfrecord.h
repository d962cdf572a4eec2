// A record is a length, the length's checksum, the data, and the data's
// checksum.

#ifndef LIBTOCO_LOG_IO_PROTO_TFRECORD_H_
#define LIBTOCO_LOG_IO_PROTO_TFRECORD_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"

namespace toco_log {

inline constexpr size_t kRecordHeadBytes = 12;
inline constexpr size_t kRecordFrameBytes = 16;

// What goes before and after `data`.
std::string RecordHead(std::string_view data);
std::string RecordTail(std::string_view data);

// `data` as a whole record.
std::string FrameRecord(std::string_view data);

// Whether `bytes` starts with a length and a matching checksum.
bool StartsWithRecord(std::string_view bytes);

// The data of the record that `bytes` starts with.
absl::StatusOr<std::string_view> ReadRecord(std::string_view bytes);

// A range of a file that holds no whole record.
struct RecordGap {
  enum class Cause : uint8_t {
    kCutTail,  // The file ends inside a record, as a killed writer leaves it.
    kZeros,
    kBadLength,
    kBadChecksum,
    kCutRecord,  // The next record starts before this one ends.
    // ScanRecords does not give these two. They end the unpacked bytes of a
    // compressed file, and `size` counts the compressed bytes that were lost.
    kCutStream,
    kBadStream,
  };

  uint64_t offset = 0;
  uint64_t size = 0;
  Cause cause = Cause::kCutTail;

  // "cut_tail", "zeros", "bad_length", "bad_checksum", "cut_record",
  // "cut_stream" or "bad_stream".
  std::string_view CauseName() const;
  // "byte 40: damage: a run of zeros (4,096 bytes)".
  std::string Describe() const;
};

// An error from either ends the scan.
struct RecordVisitor {
  std::function<absl::Status(uint64_t offset, std::string_view data)> record;
  std::function<absl::Status(const RecordGap&)> gap;
};

// Visits every whole record of `file`, and what lies between them, in order and
// in linear time.
absl::Status ScanRecords(const Bytes& file, const RecordVisitor& visitor);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_PROTO_TFRECORD_H_
