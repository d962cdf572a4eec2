#include "libtoco_log/src/base/clock.h"

#include <chrono>
#include <limits>

#include "absl/strings/numbers.h"
#include "fmt/format.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/environment.h"
#include "libtoco_log/src/base/unix_time.h"

namespace toco_log {

absl::StatusOr<int64_t> OutputTimeMicros() {
  TOCO_ASSIGN_OR_RETURN(const std::optional<int64_t> fixed, FixedTimeMicros());
  return fixed.value_or(NowMicros());
}

absl::StatusOr<std::optional<int64_t>> FixedTimeMicros() {
  const std::string setting = GetEnv("SOURCE_DATE_EPOCH");
  if (setting.empty()) return std::nullopt;
  int64_t seconds = 0;
  if (!absl::SimpleAtoi(setting, &seconds) || seconds < 0 ||
      seconds > std::numeric_limits<int64_t>::max() / kMicrosPerSecond) {
    return InvalidError(
        "SOURCE_DATE_EPOCH: '{}' is not a whole number of seconds since 1970",
        setting);
  }
  return seconds * kMicrosPerSecond;
}

std::string UtcDate(int64_t micros) {
  namespace chrono = std::chrono;
  const chrono::sys_time<chrono::microseconds> time{
      chrono::microseconds(micros)};
  if (micros < 0 || time >= chrono::sys_days(chrono::year(10000) / 1 / 1))
    return "";
  const chrono::year_month_day date(chrono::floor<chrono::days>(time));
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

}  // namespace toco_log
