#ifndef LIBTOCO_LOG_CONVERSION_LOG_READER_H_
#define LIBTOCO_LOG_CONVERSION_LOG_READER_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "proto/conversion_log.pb.h"

namespace toco_log {

// Reads a log of ours or of TOCO's, in any of the three encodings. The content
// decides which.
absl::StatusOr<TocoConversionLog> ParseConversionLog(std::string_view bytes);

// Reads the log in the file at `path`, or in standard input for "-".
absl::StatusOr<TocoConversionLog> ReadConversionLog(const std::string& path);

// Whether `log` lacks a field that we and TOCO always write. Protobuf has no
// end mark, so this is the only sign of a log that was cut between two fields.
bool LooksCutShort(const TocoConversionLog& log);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_CONVERSION_LOG_READER_H_
