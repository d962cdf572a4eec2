// Tells where a log starts and ends without parsing it, so that a damaged log
// is still known for one.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_BOUNDS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_BOUNDS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "proto/conversion_log.pb.h"

namespace toco_log {

enum class LogStart : uint8_t {
  kNo,
  kPerhaps,  // With a field that other data has too, such as `os_version`.
  kYes,
};

// How many bytes the functions below may need to see past a position.
inline constexpr size_t kLookAheadBytes = 256;

// Whether the first field of `text` is one of a log's.
LogStart StartOfJsonLog(std::string_view text);
LogStart StartOfTextLog(std::string_view text);

// Whether `wire` starts as the logs of a model and of a failure do. Only a few
// bytes of a log cannot be told from text; `is_expected` decides then.
bool StartsLikeWireLog(std::string_view wire, bool is_expected);

// The size of the log that `text` starts with, or of what there is of it.
// Nothing if it may go on behind `text`.
std::optional<size_t> SizeOfJsonLog(std::string_view text);
std::optional<size_t> SizeOfTextLog(std::string_view text);

// A position inside the first `log_generation_ts` that has a value, in any
// quoting, if there is one in the first `size` bytes of `text`.
std::optional<size_t> FindLogTimestamp(std::string_view text, size_t size);

// Binary and text have no end mark, so this fails if the last fields of `log`
// are missing. It would otherwise pass for the log of a success. `log` needs
// its lists only if it has neither `toco_err_logs` nor a hash.
absl::Status CheckLogIsWhole(const TocoConversionLog& log);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_BOUNDS_H_
