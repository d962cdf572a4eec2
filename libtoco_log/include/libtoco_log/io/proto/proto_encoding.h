#ifndef LIBTOCO_LOG_IO_PROTO_PROTO_ENCODING_H_
#define LIBTOCO_LOG_IO_PROTO_PROTO_ENCODING_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace toco_log {

enum class ProtoEncoding : uint8_t {
  kText,    // Protobuf's text format.
  kBinary,  // The wire format.
  kJson,    // One line, with snake_case names and empty fields shown.
};

// Encodes `message` with map keys sorted, so equal messages give equal bytes.
absl::StatusOr<std::string> EncodeProto(
    const google::protobuf::Message& message, ProtoEncoding encoding);

// Replaces `message` with the one in `bytes`. Text and JSON may be saved in any
// way that TextDecoder reads, and an unknown field is an error in them.
absl::Status DecodeProto(std::string_view bytes, ProtoEncoding encoding,
                         google::protobuf::Message& message);

// Reads the text format of another program's message, of which `message`
// declares only a part. Other fields are skipped, and a quoted string over
// `max_string_bytes` is read as empty. The text is not held in memory.
absl::Status DecodeForeignText(const Bytes& text, size_t max_string_bytes,
                               google::protobuf::Message& message);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_PROTO_PROTO_ENCODING_H_
