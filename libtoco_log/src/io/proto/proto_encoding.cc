#include "libtoco_log/io/proto/proto_encoding.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/unknown_field_set.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <limits>
#include <memory>
#include <tuple>

#include "absl/strings/ascii.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/io/proto/protobuf_versions.h"
#include "libtoco_log/src/io/proto/text_proto_stream.h"
#include "libtoco_log/src/io/text/text_lines.h"
#include "libtoco_log/src/unicode/text_decoder.h"

namespace toco_log {
namespace {

namespace pb = google::protobuf;

absl::Status CheckSize(size_t bytes) {
  if (bytes <= std::numeric_limits<int>::max()) return absl::OkStatus();
  return LimitError("{} bytes is more than protobuf's limit of 2 GiB", bytes);
}

absl::StatusOr<std::string> EncodeBinary(const pb::Message& message) {
  const size_t size = message.ByteSizeLong();
  TOCO_RETURN_IF_ERROR(CheckSize(size));
  std::string bytes(size, '\0');
  {
    pb::io::ArrayOutputStream array(bytes.data(), static_cast<int>(size));
    pb::io::CodedOutputStream stream(&array);
    stream.SetSerializationDeterministic(true);
    message.SerializeWithCachedSizes(&stream);
  }
  return bytes;
}

absl::StatusOr<std::string> EncodeText(const pb::Message& message) {
  std::string text;
  if (pb::TextFormat::PrintToString(message, &text)) return text;
  return absl::InternalError("protobuf could not print a message");
}

// The wire format of an empty value for each unset proto2 string or integer in
// `message`. Protobuf 3.21 shows such fields in JSON, and later releases do
// not.
std::string EncodeUnsetFields(const pb::Message& message) {
  using Field = pb::FieldDescriptor;
  const pb::Descriptor& type = *message.GetDescriptor();
  pb::UnknownFieldSet unset;
  // No temporary: GCC and Clang mangle the overload for one differently.
  const std::string empty;
  for (int index = 0; index < type.field_count(); ++index) {
    const Field& field = *type.field(index);
    if (!field.has_presence() || field.containing_oneof() != nullptr ||
        field.has_default_value() ||
        message.GetReflection()->HasField(message, &field))
      continue;
    if (field.type() == Field::TYPE_STRING) {
      unset.AddLengthDelimited(field.number(), empty);
    } else if (field.type() == Field::TYPE_INT32 ||
               field.type() == Field::TYPE_INT64) {
      unset.AddVarint(field.number(), 0);
    }
  }
  std::string wire;
  std::ignore = unset.SerializeToString(&wire);
  return wire;
}

// MessageToJsonString would write maps in hash order, so this goes by way of
// the sorted wire format.
absl::StatusOr<std::string> EncodeJson(const pb::Message& message) {
  TOCO_ASSIGN_OR_RETURN(std::string wire, EncodeBinary(message));
  wire += EncodeUnsetFields(message);
  const pb::Descriptor& type = *message.GetDescriptor();
  const std::unique_ptr<pb::util::TypeResolver> resolver(
      pb::util::NewTypeResolverForDescriptorPool("", type.file()->pool()));
  pb::util::JsonPrintOptions options;
  PrintEmptyFields(options);
  options.preserve_proto_field_names = true;
  std::string json;
  const auto status = pb::util::BinaryToJsonString(
      resolver.get(), "/" + std::string(type.full_name()), wire, &json,
      options);
  if (!status.ok()) return absl::InternalError(status.ToString());
  json += '\n';
  return json;
}

struct FirstError : TextErrorCollector {
  void OnError(int line, int column, std::string_view message) override {
    status.Update(
        InvalidError("line {}, column {}: {}", line + 1, column + 1, message));
  }

  absl::Status status;
};

absl::Status DecodeTextFormat(pb::io::ZeroCopyInputStream& text,
                              bool skip_unknown_fields, pb::Message& message) {
  constexpr int kMaxDepth =
      100;  // Protobuf has this limit for the other two encodings.
  FirstError errors;
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&errors);
  parser.SetRecursionLimit(kMaxDepth);
  parser.AllowUnknownField(skip_unknown_fields);
  if (parser.Parse(&text, &message)) return absl::OkStatus();
  errors.status.Update(InvalidError("not protobuf text format"));
  return errors.status;
}

absl::Status DecodeJson(const std::string& text, pb::Message& message) {
  const auto status = pb::util::JsonStringToMessage(text, &message);
  if (status.ok()) return absl::OkStatus();
  // Further lines quote the input, and later releases add random blanks.
  std::string cause(status.message());
  cause = cause.substr(0, cause.find('\n'));
  absl::RemoveExtraAsciiWhitespace(&cause);
  return InvalidError("bad JSON: {}", cause);
}

}  // namespace

absl::StatusOr<std::string> EncodeProto(const pb::Message& message,
                                        ProtoEncoding encoding) {
  if (encoding == ProtoEncoding::kText) return EncodeText(message);
  if (encoding == ProtoEncoding::kJson) return EncodeJson(message);
  return EncodeBinary(message);
}

absl::Status DecodeProto(std::string_view bytes, ProtoEncoding encoding,
                         pb::Message& message) {
  TOCO_RETURN_IF_ERROR(CheckSize(bytes.size()));
  const ProtobufLogSilencer no_printing;
  message.Clear();
  if (encoding != ProtoEncoding::kBinary) {
    const std::string text = DecodeText(bytes);
    TOCO_RETURN_IF_ERROR(CheckSize(text.size()));
    TOCO_RETURN_IF_ERROR(EnsureNoNulBytes(text));
    if (encoding == ProtoEncoding::kJson) return DecodeJson(text, message);
    pb::io::ArrayInputStream stream(text.data(), static_cast<int>(text.size()));
    return DecodeTextFormat(stream, /*skip_unknown_fields=*/false, message);
  }

  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return DamageError("its protobuf wire format is cut short or damaged");
  }
  return absl::OkStatus();
}

absl::Status DecodeForeignText(const Bytes& text, size_t max_string_bytes,
                               pb::Message& message) {
  const ProtobufLogSilencer no_printing;
  TextProtoStream source(text, max_string_bytes);
  pb::io::CopyingInputStreamAdaptor stream(&source);
  const absl::Status status =
      DecodeTextFormat(stream, /*skip_unknown_fields=*/true, message);
  return source.has_nul_byte() ? InvalidError("{}", kNulBytesCause) : status;
}

}  // namespace toco_log
