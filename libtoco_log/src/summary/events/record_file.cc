#include "libtoco_log/src/summary/events/record_file.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/archive/compression.h"
#include "libtoco_log/src/io/archive/gzip.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/proto/record_compression.h"

namespace toco_log {
namespace {

absl::Status EnsureMayBeRecords(std::string_view head, bool is_unpacked) {
  const FileKind kind = IdentifyFile(head);
  if (kind == FileKind::kCompressed && !is_unpacked && !StartsWithRecord(head))
    return InvalidError(
        "a file that is compressed with {}, which TensorFlow does not read; "
        "unpack it",
        CompressionName(DetectCompression(head)));
  // These kinds are guesses, and fit a file whose first bytes are damaged too.
  const bool is_guess =
      kind == FileKind::kUnknown || kind == FileKind::kGraphDef ||
      kind == FileKind::kSavedModel || kind == FileKind::kOnnx;
  if (is_guess || head.size() < kRecordHeadBytes || StartsWithRecord(head))
    return absl::OkStatus();
  return InvalidError("{}{}, not an event file or a TFRecord file",
                      is_unpacked ? "it unpacks to " : "",
                      DescribeFileKind(kind));
}

// Fails unless `head` may start records, in a form that TensorFlow reads.
absl::StatusOr<Compression> CheckRecordHead(const Bytes& head) {
  using enum Compression;
  Compression compression = DetectRecordCompression(head);
  TOCO_ASSIGN_OR_RETURN(const Unzipped start,
                        GunzipStart(head, kFileHeadBytes));
  // A writer may have been killed before its first record was packed.
  if (compression == kNone && start.is_cut && head.size() > 1 &&
      start.content.size() < kRecordHeadBytes && !StartsWithRecord(head.view()))
    compression = kZlib;
  const bool is_packed = compression == kGzip || compression == kZlib;
  TOCO_RETURN_IF_ERROR(
      EnsureMayBeRecords((is_packed ? start.content : head).view(), is_packed));
  return is_packed ? compression : kNone;
}

// Scans `part`, which comes at the offset `start` of all unpacked bytes.
absl::Status ScanUnpacked(const Bytes& part, uint64_t start,
                          const RecordVisitor& visitor) {
  const auto record = [&](uint64_t offset, std::string_view data) {
    return visitor.record(start + offset, data);
  };
  const auto gap = [&](const RecordGap& found) {
    return visitor.gap({start + found.offset, found.size, found.cause});
  };
  return ScanRecords(part, {record, gap});
}

}  // namespace

absl::StatusOr<RecordFile> OpenRecordFile(const std::string& path) {
  TOCO_ASSIGN_OR_RETURN(InputFile input, InputFile::Open(path));
  std::string name = input.name();
  TOCO_ASSIGN_OR_RETURN(
      const Compression compression,
      WithContext(name, CheckRecordHead(Bytes(std::string(input.head())))));
  TOCO_ASSIGN_OR_RETURN(Bytes bytes, std::move(input).ReadAll(UINT64_MAX));
  return RecordFile{std::move(name), std::move(bytes), compression};
}

absl::Status ScanRecordFile(const RecordFile& file,
                            const RecordVisitor& visitor) {
  using enum RecordGap::Cause;
  if (file.compression == Compression::kNone)
    return ScanRecords(file.bytes, visitor);
  // Each try at a member has a fixed cost, and a file may be all false starts.
  constexpr size_t kMaxTries = 1000;
  const std::string_view packed = file.bytes.view();
  uint64_t unpacked = 0;
  for (size_t start = 0, tries = 1; start < packed.size(); ++tries) {
    TOCO_ASSIGN_OR_RETURN(
        const Unzipped part,
        WithContext(file.name,
                    Gunzip(file.bytes.Slice(start, packed.size() - start)
                               .value_or(Bytes()))));
    TOCO_RETURN_IF_ERROR(ScanUnpacked(part.content, unpacked, visitor));
    unpacked += part.content.size();
    if (part.is_whole) break;
    if (part.is_cut) return visitor.gap({unpacked, 0, kCutStream});
    const size_t fault = start + part.consumed;
    start = file.compression == Compression::kGzip && tries < kMaxTries
                ? std::min(packed.find(kGzipMagic, fault), packed.size())
                : packed.size();
    TOCO_RETURN_IF_ERROR(visitor.gap({unpacked, start - fault, kBadStream}));
  }
  return absl::OkStatus();
}

bool IsCutTail(const RecordGap& gap) {
  return gap.cause == RecordGap::Cause::kCutTail ||
         gap.cause == RecordGap::Cause::kCutStream;
}

}  // namespace toco_log
