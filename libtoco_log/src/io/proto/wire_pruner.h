#ifndef LIBTOCO_LOG_SRC_IO_PROTO_WIRE_PRUNER_H_
#define LIBTOCO_LOG_SRC_IO_PROTO_WIRE_PRUNER_H_

#include <string>

#include "absl/status/statusor.h"
#include "libtoco_log/base/bytes.h"

namespace google::protobuf {
class Descriptor;
}  // namespace google::protobuf

namespace toco_log {

// A type of message that may be too large to copy.
struct BulkyMessage {
  const google::protobuf::Descriptor* type = nullptr;
  // In a message over 1 KiB, fields with a higher number are dropped.
  int last_kept_field = 0;
  // The fields that receive each message's offset and size in the input.
  int offset_field = 0;
  int size_field = 0;
};

// Copies a message in wire format, without the fields that `type` does not
// declare, and without the payload of `bulky` messages. Protobuf's parser would
// copy both. Memory grows only with what is kept, and an error has the position
// of the damage.
absl::StatusOr<std::string> PruneWire(const Bytes& wire,
                                      const google::protobuf::Descriptor& type,
                                      const BulkyMessage& bulky);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_PROTO_WIRE_PRUNER_H_
