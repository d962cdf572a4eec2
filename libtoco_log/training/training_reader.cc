#include "libtoco_log/training/training_reader.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/escaping.h"
#include "libtoco_log/io/file_kind.h"
#include "libtoco_log/io/gzip.h"
#include "libtoco_log/io/input_file.h"
#include "libtoco_log/io/proto_encoding.h"
#include "libtoco_log/io/split.h"
#include "libtoco_log/io/status.h"
#include "libtoco_log/io/text_decoder.h"
#include "libtoco_log/io/tfrecord.h"
#include "libtoco_log/training/event_reader.h"
#include "libtoco_log/training/example_reader.h"
#include "libtoco_log/training/stream_reader.h"
#include "proto/tensorflow_example.pb.h"

namespace toco_log {
namespace {

constexpr uint64_t kMaxLogBytes = uint64_t{256} << 30;

// Its header starts with a list of specs, where an event has numbers.
bool IsStream(std::string_view bytes) {
  std::string start(SplitOnce(bytes.substr(0, kFileHeadBytes), '\n').first);
  std::erase(start, ' ');
  constexpr std::string_view kOpening = R"({"features":[{)";
  return kOpening.starts_with(bytes.substr(0, kOpening.size())) ||
         (start.starts_with('{') &&
          (start.find(kOpening.substr(1)) != std::string::npos ||
           start.find(R"("features":[])") != std::string::npos));
}

class FormatReader {
 public:
  FormatReader(const TrainingReadOptions& options, const LogVisitor& visitor)
      : in_file_order_(options.in_file_order),
        specs_(options.specs ? &*options.specs : nullptr),
        visitor_(visitor) {}

  absl::Status Read(const Bytes& log) const {
    const std::string_view bytes = log.view();
    if (StartsWithRecord(bytes)) return ReadRecords(log);
    if (IsStream(bytes)) return ReadStream(log, in_file_order_, visitor_);
    const FileKind kind = IdentifyFile(bytes);
    if (kind == FileKind::kText || kind == FileKind::kJson)
      return ReadText(DecodeText(bytes));
    // Before the kind is refused: a SavedModel can start with this byte too.
    if (bytes.starts_with('\x12'))
      return ReadExample(bytes, "", 0, specs_, visitor_);
    if (IsBinaryFormat(kind) || kind == FileKind::kGitLfsPointer ||
        kind == FileKind::kHtml) {
      return InvalidError("{}, not a training log", DescribeFileKind(kind));
    }
    if (bytes.starts_with('\x0a'))
      return ReadStruct(bytes, ProtoEncoding::kBinary);
    return InvalidError(
        "not a training log, or one whose first bytes are cut or damaged");
  }

 private:
  absl::Status Fault(std::string context, std::optional<uint64_t> offset,
                     std::string_view cause) const {
    return visitor_.fault({.context = std::move(context),
                           .observation = {},
                           .offset = offset,
                           .cause = std::string(cause)});
  }

  absl::Status ReadRecords(const Bytes& log) const {
    for (size_t offset = 0, number = 0, released = 0; offset < log.size();
         ++number) {
      const std::string_view rest = log.view().substr(offset);
      const absl::StatusOr<std::string_view> record = ReadRecord(rest);
      TOCO_RETURN_IF_ERROR(
          record.ok() ? ReadExample(*record, std::to_string(number),
                                    offset + kRecordHeadBytes, specs_, visitor_)
                      : Fault(std::to_string(number), offset,
                              MessageOf(record.status())));
      // A sound length leads past damaged data; past any other, look for the
      // next.
      if (StartsWithRecord(rest)) {
        offset +=
            std::min<uint64_t>(ElementAt<uint64_t>(rest, 0), rest.size()) +
            kRecordFrameBytes;
      } else {
        while (offset < log.size() &&
               !StartsWithRecord(log.view().substr(offset)))
          ++offset;
      }
      released = log.ReleasePages(released, std::min(offset, log.size()));
    }
    return absl::OkStatus();
  }

  absl::Status ReadStruct(std::string_view bytes,
                          ProtoEncoding encoding) const {
    tf::StringStruct functions;
    // What was parsed before any damage stays in the message.
    absl::Status parsed = DecodeProto(bytes, encoding, functions);
    for (const tf::StringStruct::Field& function : functions.fields()) {
      if (!parsed.ok() && &function == &*functions.fields().rbegin()) {
        return Fault(function.key(), {}, "the Struct is cut short or damaged");
      }
      std::string wire;
      if (!function.has_value() ||
          !tf::StringStruct::Value::GetReflection()
               ->GetUnknownFields(function.value())
               .empty() ||
          !absl::Base64Unescape(function.value().string_value(), &wire)) {
        return InvalidError(
            "not a training log: a value of the Struct is not base64");
      }
      TOCO_RETURN_IF_ERROR(
          ReadExample(wire, function.key(), {}, specs_, visitor_));
    }
    return parsed;
  }

  absl::Status ReadText(const std::string& text) const {
    std::string_view start = text;
    while (start.starts_with('#') || start.starts_with('\n') ||
           start.starts_with(' ')) {
      start = start.front() == '#' ? SplitOnce(start, '\n').second
                                   : start.substr(1);
    }
    if (start.starts_with("fields {"))
      return ReadStruct(text, ProtoEncoding::kText);
    if (!start.starts_with("feature_lists") &&
        !start.starts_with("context {")) {
      return ReadEvents(text, {.specs = specs_}, visitor_);
    }
    tf::SequenceExample example;
    if (const absl::Status parsed =
            DecodeProto(text, ProtoEncoding::kText, example);
        !parsed.ok()) {
      return Fault("", {}, MessageOf(parsed));
    }
    return ReadExample(example.SerializeAsString(), "", {}, specs_, visitor_);
  }

  bool in_file_order_;
  const LogSchema* specs_;
  const LogVisitor& visitor_;
};

absl::Status ReadMaybeZipped(const Bytes& file,
                             const TrainingReadOptions& options,
                             const LogVisitor& visitor) {
  const FormatReader reader(options, visitor);
  if (!IsGzip(file.view()) || StartsWithRecord(file.view()))
    return reader.Read(file);
  TOCO_ASSIGN_OR_RETURN(const Unzipped unzipped, Gunzip(file));
  if (!unzipped.is_whole) {
    TOCO_RETURN_IF_ERROR(
        visitor.fault({.context = {},
                       .observation = {},
                       .offset = unzipped.content.size(),
                       .cause = "the gzip stream is cut short or damaged"}));
  }
  return reader.Read(unzipped.content);
}

}  // namespace

absl::Status ReadTrainingLog(const std::string& path,
                             const TrainingReadOptions& options,
                             LogVisitor visitor) {
  if (!visitor.fault) {
    visitor.fault = [](const LogFault& fault) {
      return DamageError("{}", fault.Describe());
    };
  }
  TOCO_ASSIGN_OR_RETURN(InputFile input, InputFile::Open(path));
  const std::string name = input.name();
  // Asked before the rest is read, which for a device may never end.
  if (!input.head().empty() &&
      input.head().find_first_not_of('\0') == std::string::npos) {
    return InvalidError("{}: only zeros, not a training log", name);
  }
  TOCO_ASSIGN_OR_RETURN(const Bytes file, std::move(input).ReadAll(
                                              kMaxLogBytes, options.progress));
  return WithContext(name, ReadMaybeZipped(file, options, visitor));
}

}  // namespace toco_log
