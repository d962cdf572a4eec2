#ifndef LIBTOCO_LOG_CONVERSION_LOG_WRITER_H_
#define LIBTOCO_LOG_CONVERSION_LOG_WRITER_H_

#include <string>

#include "absl/status/statusor.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "proto/conversion_log.pb.h"

namespace toco_log {

// Encodes `log` as EncodeProto would, but writes text format faster.
absl::StatusOr<std::string> EncodeConversionLog(const TocoConversionLog& log,
                                                ProtoEncoding encoding);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CONVERSION_LOG_WRITER_H_
