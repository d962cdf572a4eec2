// Pins the public headers in libtoco_log/io/; see pin.h.

#include "pin.h"

#include "libtoco_log/base/verdict.h"
#include "libtoco_log/io/bytes.h"

PIN_HEADER(Bytes) {
  PinConstructor<Bytes>();
  PinConstructor<Bytes>("content");
  PinConstructor<Bytes>(string());
  PinCopyable<Bytes>();
  PIN_FUNCTION(Bytes::Map, (Lvalue<FileDescriptor>(), 1),
               absl::StatusOr<Bytes>(const FileDescriptor&, uint64_t));
  PIN_METHOD(Bytes, view, (), string_view() const);
  PIN_METHOD(Bytes, size, (), size_t() const);
  PIN_METHOD(Bytes, Slice, (0, 1), optional<Bytes>(uint64_t, uint64_t) const);
  PIN_METHOD(Bytes, ForEachChunk, ([](string_view) {}),
             void(const std::function<void(string_view)>&) const);
  PIN_METHOD(Bytes, ReleasePages, (0, 1), size_t(size_t, size_t) const);
  PIN_FUNCTION(CheckedSlice, ("data", 0, 1),
               optional<string_view>(string_view, uint64_t, uint64_t));
}

#include "libtoco_log/io/file_descriptor.h"

PIN_HEADER(FileDescriptor) {
  PinConstructor<FileDescriptor>(0, "name");
  PinMovable<FileDescriptor>();
  PIN_FUNCTION(FileDescriptor::Open, ("path", 0, "name"),
               absl::StatusOr<FileDescriptor>(const string&, int, string));
  PIN_FUNCTION(FileDescriptor::Duplicate, (0, "name"),
               absl::StatusOr<FileDescriptor>(int, string));
  PIN_METHOD(FileDescriptor, number, (), int() const);
  PIN_METHOD(FileDescriptor, name, (), const string&() const);
  PIN_METHOD(FileDescriptor, Read, (Lvalue<string>()),
             absl::StatusOr<size_t>(std::span<char>) const);
  PIN_METHOD(FileDescriptor, Write, ("data"), absl::Status(string_view) const);
  PIN_METHOD(FileDescriptor, Close, (), absl::Status());
}

#include "libtoco_log/io/input_file.h"

PIN_HEADER(InputFile) {
  PIN_ENUM(InputFile::Fifo, 0, kWait, kGiveUp);
  PinMovable<InputFile>();
  PIN_FUNCTION(InputFile::Open, ("path"),
               absl::StatusOr<InputFile>(const string&, InputFile::Fifo));
  PIN_METHOD(InputFile, name, (), const string&() const);
  PIN_METHOD(InputFile, head, (), string_view() const);
  PIN_METHOD(InputFile, is_regular_file, (), bool() const);
  using Consumer = std::function<absl::Status(string_view)>;
  PIN_METHOD(InputFile, Stream, (Consumer()),
             absl::Status(const Consumer&, const ProgressCallback&) &&);
  PIN_METHOD(InputFile, ReadAll, (1),
             absl::StatusOr<Bytes>(uint64_t, const ProgressCallback&) &&);
  PIN_FUNCTION(IsFolder, ("path"), bool(const string&));
}

#include "libtoco_log/io/mapping_guard.h"

PIN_HEADER(MappingGuard) {
  PIN_FUNCTION(CatchShrinkingFiles, ([](string_view) {}),
               void(void (*)(string_view)));
  // The sentence may be reworded.
  static_assert(same_as<decltype(kShrankCause), const string_view> &&
                !kShrankCause.empty());
  PIN_FUNCTION(GuardMappedReads, ([] { return absl::OkStatus(); }),
               absl::Status(const std::function<absl::Status()>&));
  PinConstructor<MappingName>(string_view(), string_view());
}

#include "libtoco_log/io/progress.h"

PIN_HEADER(Progress) {
  static_assert(
      same_as<ProgressCallback, std::function<void(uint64_t, uint64_t)>>);
}

#include "libtoco_log/io/proto_encoding.h"

PIN_HEADER(ProtoEncoding) {
  using google::protobuf::Message;
  PIN_ENUM(ProtoEncoding, 0, kText, kBinary, kJson);
  PIN_FUNCTION(EncodeProto, (Lvalue<Message>(), ProtoEncoding::kText),
               absl::StatusOr<string>(const Message&, ProtoEncoding));
  PIN_FUNCTION(DecodeProto, ("bytes", ProtoEncoding::kText, Lvalue<Message>()),
               absl::Status(string_view, ProtoEncoding, Message&));
  PIN_FUNCTION(DecodeForeignText, (Bytes(), 1, Lvalue<Message>()),
               absl::Status(const Bytes&, size_t, Message&));
}

#include "libtoco_log/io/status.h"

PIN_HEADER(Status) {
  PIN_FUNCTION(MessageOf, (absl::OkStatus()), string_view(const absl::Status&));
  PIN_FUNCTION(WithContext, ("context", absl::OkStatus()),
               absl::Status(string_view, const absl::Status&));
  PIN_FUNCTION(WithContext, ("context", absl::StatusOr<int>(1)),
               absl::StatusOr<int>(string_view, absl::StatusOr<int>));
  PIN_FUNCTION(SystemError, ("context", 1), absl::Status(string_view, int));
  PIN_FUNCTION(
      FormatStatus, (absl::StatusCode::kUnknown, "text", {}),
      absl::Status(absl::StatusCode, fmt::string_view, fmt::format_args));
  using MakeError = absl::Status(fmt::format_string<int>, int&&);
  PIN_FUNCTION(InvalidError, ("{}", 1), MakeError);
  PIN_FUNCTION(DamageError, ("{}", 1), MakeError);
  PIN_FUNCTION(LimitError, ("{}", 1), MakeError);

  const auto use_macros = []() -> absl::StatusOr<int> {
    TOCO_RETURN_IF_ERROR(absl::OkStatus());
    TOCO_ASSIGN_OR_RETURN(const int first, absl::StatusOr<int>(1));
    TOCO_ASSIGN_OR_RETURN_AS(result, const int second, absl::StatusOr<int>(2));
    return first + second;
  };
  use_macros().IgnoreError();
  static_assert(TOCO_JOIN(1, 2) == 12);
  static_assert(TOCO_JOIN_EXPANDED(3, 4) == 34);
}

#include "libtoco_log/io/text_cleaner.h"

PIN_HEADER(TextCleaner) {
  PinConstructor<TextCleaner>();
  PinCopyable<TextCleaner>();
  PIN_METHOD(TextCleaner, Clean, ("text", Lvalue<string>()),
             void(string_view, string&));
}

#include "libtoco_log/io/text_decoder.h"

PIN_HEADER(TextDecoder) {
  PinConstructor<TextDecoder>();
  PinCopyable<TextDecoder>();
  PIN_METHOD(TextDecoder, Decode, ("chunk", Lvalue<string>()),
             void(string_view, string&));
  PIN_METHOD(TextDecoder, Finish, (Lvalue<string>()), void(string&));
  PIN_FUNCTION(DecodeText, ("bytes"), string(string_view));
}

#include "libtoco_log/io/transcoder.h"

PIN_HEADER(Transcoder) {
  PinConstructor<Transcoder>();
  PinCopyable<Transcoder>();
  PIN_METHOD(Transcoder, Decode, ("chunk"), string_view(string_view));
  PIN_METHOD(Transcoder, Flush, (), string_view());
  PIN_METHOD(Transcoder, Finish, (), string_view());
}

#include "libtoco_log/io/unix_time.h"

PIN_HEADER(UnixTime) {
  PIN_CONSTANT(kMicrosPerSecond, int64_t, 1'000'000);
  PIN_FUNCTION(NowMicros, (), int64_t());
}
