#include "libtoco_log/src/conversion/stats/log_file_reader.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/conversion/log_reader.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/conversion/stats/log_bounds.h"
#include "libtoco_log/src/conversion/stats/log_scanners.h"
#include "libtoco_log/src/io/archive/compression.h"
#include "libtoco_log/src/io/archive/decompress.h"
#include "libtoco_log/src/io/file_descriptor.h"
#include "libtoco_log/src/io/input_file.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/unicode/text_decoder.h"

namespace toco_log {
namespace {

// A smaller file is read in one piece.
constexpr size_t kPieceBytes = size_t{256} << 10;

bool HasLogExtension(std::string_view name) {
  return name.ends_with(".pb") || name.ends_with(".binpb") ||
         name.ends_with(".pbtxt") || name.ends_with(".json") ||
         name.ends_with(".jsonl");
}

bool MentionsLogField(std::string_view text) {
  return std::ranges::any_of(
      std::array{"op_list", "opList", "log_generation_ts", "logGenerationTs"},
      [&](const char* name) { return Contains(text, name); });
}

}  // namespace

LogFileReader::LogFileReader(FoundLogVisitor visitor)
    : outer_(std::move(visitor)),
      visitor_({.log =
                    [this](const TocoConversionLog& log) {
                      has_trace_ = true;
                      outer_.log(log);
                    },
                .unread =
                    [this](const absl::Status& cause) {
                      has_trace_ = true;
                      outer_.unread(cause);
                    }}),
      buffer_(kPieceBytes, '\0') {}

std::optional<FileKind> LogFileReader::Read(const std::string& prefix,
                                            const LogFile& file) {
  has_log_name_ = !file.is_output && HasLogExtension(file.name);
  may_be_empty_ = file.name.ends_with(".jsonl");
  has_trace_ = false;
  const std::string path = prefix + file.name;
  const std::optional<std::string_view> content =
      file.is_regular ? ReadIfSmall(path) : std::nullopt;
  const absl::Status status =
      content ? ReadContent(*content, Bytes()) : ReadPath(path);
  // A link that leads nowhere matters only if it may have led to logs.
  if (absl::IsNotFound(status) && file.role == LogFile::Role::kFound &&
      !has_log_name_)
    return FileKind::kUnknown;
  if (!status.ok()) visitor_.unread(status);
  return has_trace_ ? std::nullopt : std::optional(kind_);
}

// System calls take most of the time for a small file, and InputFile makes
// three times as many. If this fails, InputFile gives the reason.
std::optional<std::string_view> LogFileReader::ReadIfSmall(
    const std::string& path) {
  const FileDescriptor input(
      open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY), "");
  for (size_t size = 0; input.number() >= 0 && size < buffer_.size();) {
    const ssize_t count =
        pread(input.number(), &buffer_[size], buffer_.size() - size,
              static_cast<off_t>(size));
    if (count < 0) break;
    size += count;
    // Only the end of a file stops a read inside a block.
    constexpr size_t kBlockBytes = 512;
    if (count == 0 || size % kBlockBytes != 0)
      return std::string_view(buffer_).substr(0, size);
  }
  return std::nullopt;
}

absl::Status LogFileReader::ReadPath(const std::string& path) {
  absl::StatusOr<InputFile> input = InputFile::Open(path);
  if (!input.ok()) return WithoutContext(path, input.status());
  input->LeaveUnprotected();
  const std::string name = input->name();
  const std::string head(input->head());
  kind_ = IdentifyFile(head);
  const bool needs_all =
      kind_ == FileKind::kCompressed || IsWire(head) ||
      head.size() < kFileHeadBytes ||
      StartOfTextLog(TextAfterComments(head)) != LogStart::kNo;
  if (needs_all) {
    const absl::StatusOr<Bytes> content =
        std::move(*input).ReadAll(std::numeric_limits<uint64_t>::max());
    if (!content.ok()) return WithoutContext(name, content.status());
    return ReadContent(content->view(), *content);
  }
  if (IsBinaryFormat(kind_)) return absl::OkStatus();
  LogFinder finder(visitor_);
  TOCO_RETURN_IF_ERROR(WithoutContext(
      name, std::move(*input).Stream(
                [&](std::string_view chunk) { return finder.Feed(chunk); })));
  std::move(finder).Finish();
  if (!has_trace_) ReportLostLog(head);
  return absl::OkStatus();
}

// `storage` holds `content` if that is large, so that its pages can be
// released.
absl::Status LogFileReader::ReadContent(std::string_view content,
                                        const Bytes& storage) {
  if (DetectCompression(content) == Compression::kNone)
    return ReadUnpacked(content, storage);
  return ReadCompressed(storage.size() > 0 ? storage
                                           : Bytes(std::string(content)));
}

absl::Status LogFileReader::ReadUnpacked(std::string_view content,
                                         const Bytes& storage) {
  const std::string_view head = content.substr(0, kFileHeadBytes);
  if (IsWire(head)) {
    ReadWireLogs(content, storage);
    return absl::OkStatus();
  }
  if (IsBinaryFormat(kind_) || ReadLoneTextLog(content))
    return absl::OkStatus();
  LogFinder finder(visitor_);
  for (size_t start = 0, released = 0; start < content.size();
       start += kPieceBytes) {
    TOCO_RETURN_IF_ERROR(finder.Feed(content.substr(start, kPieceBytes)));
    released = storage.ReleasePages(released, start);
  }
  std::move(finder).Finish();
  if (!has_trace_) ReportLostLog(head);
  return absl::OkStatus();
}

absl::Status LogFileReader::ReadCompressed(const Bytes& packed) {
  TOCO_ASSIGN_OR_RETURN(const Unzipped start,
                        Decompress(packed, kFileHeadBytes));
  kind_ = IdentifyFile(start.content.view());
  if (IsBinaryFormat(kind_)) return absl::OkStatus();
  TOCO_ASSIGN_OR_RETURN(const Unzipped all, Decompress(packed));
  TOCO_RETURN_IF_ERROR(ReadUnpacked(all.content.view(), all.content));
  if (all.is_whole) return absl::OkStatus();
  return DamageError("the compressed file is cut short or damaged");
}

void LogFileReader::ReadWireLogs(std::string_view wire, const Bytes& storage) {
  for (size_t start = 0, released = 0; start < wire.size();) {
    const std::optional<size_t> size = ScanWireLog(wire.substr(start), log_);
    const bool is_parsed =
        size &&
        (log_.has_toco_err_logs() || !log_.model_hash().empty() ||
         DecodeProto(wire.substr(start, *size), ProtoEncoding::kBinary, log_)
             .ok());
    const absl::Status status =
        is_parsed ? CheckLogIsWhole(log_)
                  : DamageError("the binary log is cut short or damaged");
    if (status.ok()) {
      visitor_.log(log_);
    } else {
      visitor_.unread(
          start == 0 ? status
                     : WithContext(fmt::format("from byte {}", start), status));
    }
    // Nothing marks where a log starts behind the damage.
    if (!size) return;
    start += *size;
    released = storage.ReleasePages(released, start);
  }
}

// A file that is one log in text format may have its fields in any order and
// layout. Returns whether `content` was one.
bool LogFileReader::ReadLoneTextLog(std::string_view content) {
  if (kind_ != FileKind::kText || content.size() > kPieceBytes) return false;
  if (ScanTextLog(content, log_) == content.size()) {
    visitor_.log(log_);
    return true;
  }
  const std::string text = DecodeText(content);
  if (ScanTextLog(text, log_) ||
      StartOfTextLog(TextAfterComments(text)) == LogStart::kNo)
    return false;
  const absl::StatusOr<TocoConversionLog> log = ParseConversionLog(text);
  if (!log.ok() || !CheckLogIsWhole(*log).ok()) return false;
  if (!log->has_log_generation_ts() && !log->has_toco_err_logs()) return false;
  visitor_.log(*log);
  return true;
}

// Whether `head` starts a binary log, which may be damaged. If not, this sets
// `kind_`.
bool LogFileReader::IsWire(std::string_view head) {
  if (StartsLikeWireLog(head, has_log_name_)) return true;
  kind_ = IdentifyFile(head);
  const bool is_text = kind_ == FileKind::kText || kind_ == FileKind::kJson;
  // A log that starts with a map can look like a SavedModel.
  if (IsBinaryFormat(kind_) && kind_ != FileKind::kSavedModel) return false;
  if ((!is_text || has_log_name_) && ScanWireLog(head, log_) &&
      (log_.has_toco_err_logs() || log_.has_model_hash()))
    return true;
  return !is_text && !MentionsLogField(head) &&
         (Contains(head, "::VERSION:") || Contains(head, ";OSVer="));
}

// Reports a file in which nothing was found, if it stands in for a log.
void LogFileReader::ReportLostLog(std::string_view head) {
  const std::string text = WithoutNuls(head);
  if (kind_ == FileKind::kTextWithNuls && MentionsLogField(text)) {
    visitor_.unread(InvalidError("{}", kNulBytesCause));
  } else if (has_log_name_ && (kind_ == FileKind::kGitLfsPointer ||
                               kind_ == FileKind::kGitAnnexPointer)) {
    visitor_.unread(
        InvalidError("{}; fetch the file first", DescribeFileKind(kind_)));
  } else if (has_log_name_ && text.empty() && !may_be_empty_) {
    visitor_.unread(DamageError("the file is empty, or has only NUL bytes"));
  } else if (has_log_name_ && !text.empty() &&
             (std::string_view(R"({"op_list)").starts_with(text) ||
              std::string_view("op_list").starts_with(text) ||
              std::string_view("log_").starts_with(text))) {
    visitor_.unread(DamageError("the log is cut short"));
  }
}

}  // namespace toco_log
