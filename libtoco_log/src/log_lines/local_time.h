#ifndef LIBTOCO_LOG_SRC_LOG_LINES_LOCAL_TIME_H_
#define LIBTOCO_LOG_SRC_LOG_LINES_LOCAL_TIME_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "libtoco_log/src/base/unix_time.h"

namespace toco_log {

// A reading of a clock in the local time zone.
struct LocalTime {
  int year = 0;  // 0 if it is not given.
  int month = 0;
  int day = 0;
  int hour = 0;
  int minute = 0;
  int second = 0;
  int micros = 0;
  // Seconds east of UTC. ToLocal sets it, and only ToUnixMicros reads it.
  int offset = 0;
};

// The Unix time of `time` at its own offset. Nothing if there is no such date.
std::optional<int64_t> ToUnixMicros(const LocalTime& time);

inline constexpr size_t kMaxRfc3339Bytes = 32;

// Converts between Unix time and the local time zone. It remembers the zone's
// offsets, since asking for one takes longer than parsing a line.
class LocalZone {
 public:
  LocalTime ToLocal(int64_t micros);

  // Nothing if there is no such date. One without a year is taken to be the
  // last such date that is not over a week past `now_micros`.
  std::optional<int64_t> ToMicros(LocalTime time, int64_t now_micros);

  // Appends a time such as "2021-03-29T15:50:24.014316+02:00".
  void AppendRfc3339(int64_t micros, std::string& text);
  // Writes such a time to the start of `room`, and returns its end.
  char* WriteRfc3339(int64_t micros, std::span<char, kMaxRfc3339Bytes> room);

 private:
  struct KnownOffset {
    int64_t quarter_hour = INT64_MIN;
    int offset = 0;
  };

  // The last minute that ToMicros converted. Lines come many to a minute.
  struct KnownMinute {
    LocalTime time = {.year = -1};
    int64_t now_micros = 0;
    std::optional<int64_t> micros;
  };

  // What WriteRfc3339 writes for the start of a minute.
  struct MinuteText {
    int64_t minute = INT64_MIN;
    size_t size = 0;
    std::array<char, kMaxRfc3339Bytes> text = {};
  };

  int OffsetAt(int64_t seconds);
  std::optional<int64_t> StartOfMinute(LocalTime time, int64_t now_micros);

  std::array<KnownOffset, 251> known_ = {};
  std::array<KnownMinute, 2> minutes_ =
      {};  // For times with a year, and for those without.
  std::array<MinuteText, 256> texts_ = {};
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_LOG_LINES_LOCAL_TIME_H_
