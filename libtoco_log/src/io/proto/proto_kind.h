// Guesses at protobuf files, which have no magic number. IdentifyFile uses
// them.

#ifndef LIBTOCO_LOG_SRC_IO_PROTO_PROTO_KIND_H_
#define LIBTOCO_LOG_SRC_IO_PROTO_PROTO_KIND_H_

#include <string_view>

#include "libtoco_log/src/io/file_kind.h"

namespace toco_log {

// ONNX, a kind of TensorFlow graph or kUnknown, from the start of a wire
// format.
FileKind GuessBinaryProto(std::string_view head);

// A kind of TensorFlow graph or kText, from the start of a decoded text.
FileKind GuessTextProto(std::string_view head);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_PROTO_PROTO_KIND_H_
