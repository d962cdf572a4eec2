// Readers that find where a log ends and check its lists without copying them.
// Protobuf parses only the few other fields. Its own parsers cannot find the
// end of a log in a stream, and those for text are over ten times slower.
//
// Each reads the log at the start of its input, replaces `log` with the other
// fields, and returns how many bytes the log took.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_SCANNERS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_SCANNERS_H_

#include <cstddef>
#include <optional>
#include <string_view>

#include "proto/conversion_log.pb.h"

namespace toco_log {

// Nothing if the log is damaged. Writers put fields in the order of their
// numbers, so a step back from one of the last fields starts the next log.
std::optional<size_t> ScanWireLog(std::string_view wire,
                                  TocoConversionLog& log);

// These two take decoded text, and know only what protobuf's printers write.
// If they return nothing, protobuf's parser has to decide.
std::optional<size_t> ScanTextLog(std::string_view text,
                                  TocoConversionLog& log);
std::optional<size_t> ScanJsonLog(std::string_view text,
                                  TocoConversionLog& log);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_SCANNERS_H_
