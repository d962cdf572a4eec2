// This folder parses JSON, which the executable toco-log does not need.

#ifndef LIBTOCO_LOG_SRC_IO_JSON_PARSE_JSON_H_
#define LIBTOCO_LOG_SRC_IO_JSON_PARSE_JSON_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "libtoco_log/src/io/text/json.h"

namespace toco_log {

// Parses decoded text. A duplicate key is an error, since one of its values
// would be lost. So is nesting past the limit.
absl::StatusOr<Json> ParseJson(std::string_view text);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_JSON_PARSE_JSON_H_
