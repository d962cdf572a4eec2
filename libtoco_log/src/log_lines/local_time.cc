#include "libtoco_log/src/log_lines/local_time.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <ctime>
#include <string_view>
#include <tuple>
#include <utility>

#include "libtoco_log/src/base/inlining.h"

namespace toco_log {
namespace {

namespace chrono = std::chrono;

constexpr int64_t kSecondsPerDay = 86'400;

// "00" to "99".
constexpr auto kDigitPairs = [] {
  std::array<std::array<char, 2>, 100> pairs = {};
  for (int number = 0; number < 100; ++number)
    pairs[number] = {static_cast<char>('0' + (number / 10)),
                     static_cast<char>('0' + (number % 10))};
  return pairs;
}();

// `number` is below 100.
void PutTwoDigits(uint32_t number, char* text) {
  std::memcpy(text, kDigitPairs[number].data(), 2);
}

// Writes all of an RFC 3339 time but its seconds, and returns its size.
TOCO_NOT_INLINED size_t PutMinute(const LocalTime& time,
                                  std::span<char, kMaxRfc3339Bytes> text) {
  std::ranges::copy(std::string_view("0000-00-00T00:00:00.000000+00:00"),
                    text.begin());
  const auto year = static_cast<uint32_t>(time.year);
  PutTwoDigits(year / 100 % 100, text.data());
  PutTwoDigits(year % 100, &text[2]);
  PutTwoDigits(time.month, &text[5]);
  PutTwoDigits(time.day, &text[8]);
  PutTwoDigits(time.hour, &text[11]);
  PutTwoDigits(time.minute, &text[14]);
  if (time.offset == 0) {
    text[26] = 'Z';
    return 27;
  }
  if (time.offset < 0) text[26] = '-';
  PutTwoDigits(std::abs(time.offset) / 3600 % 100, &text[27]);
  PutTwoDigits(std::abs(time.offset) / 60 % 60, &text[30]);
  return text.size();
}

}  // namespace

std::optional<int64_t> ToUnixMicros(const LocalTime& time) {
  const chrono::year_month_day date =
      chrono::year(time.year) / time.month / time.day;
  if (!date.ok() || time.hour > 23 || time.minute > 59 || time.second > 60)
    return std::nullopt;
  const int64_t seconds =
      (chrono::sys_days(date).time_since_epoch().count() * kSecondsPerDay) +
      (((int64_t{time.hour} * 60) + time.minute) * 60) + time.second;
  return ((seconds - time.offset) * kMicrosPerSecond) + time.micros;
}

int LocalZone::OffsetAt(int64_t seconds) {
  // Zones change their offsets on a quarter of an hour.
  const int64_t quarter_hour = seconds / 900;
  KnownOffset& known =
      known_[static_cast<uint64_t>(quarter_hour) % known_.size()];
  if (known.quarter_hour != quarter_hour) {
    const time_t time = seconds;
    tm fields = {};
    localtime_r(&time, &fields);
    // RFC 3339 has no seconds in an offset.
    known = {quarter_hour, static_cast<int>(fields.tm_gmtoff / 60 * 60)};
  }
  return known.offset;
}

LocalTime LocalZone::ToLocal(int64_t micros) {
  const int offset = OffsetAt(micros / kMicrosPerSecond);
  const chrono::sys_time<chrono::microseconds> local(
      chrono::microseconds(micros) + chrono::seconds(offset));
  const chrono::sys_days day = chrono::floor<chrono::days>(local);
  const chrono::year_month_day date(day);
  const int64_t since_midnight = (local - day).count();
  const auto seconds = static_cast<int>(since_midnight / kMicrosPerSecond);
  return {.year = static_cast<int>(date.year()),
          .month = static_cast<int>(static_cast<unsigned>(date.month())),
          .day = static_cast<int>(static_cast<unsigned>(date.day())),
          .hour = seconds / 3600,
          .minute = seconds / 60 % 60,
          .second = seconds % 60,
          .micros = static_cast<int>(since_midnight % kMicrosPerSecond),
          .offset = offset};
}

std::optional<int64_t> LocalZone::ToMicros(LocalTime time, int64_t now_micros) {
  KnownMinute& known = minutes_[time.year == 0 ? 1 : 0];
  const auto minute_of = [](const LocalTime& one) {
    return std::tie(one.minute, one.hour, one.day, one.month, one.year);
  };
  if (minute_of(known.time) != minute_of(time) ||
      known.now_micros != now_micros)
    known = {time, now_micros, StartOfMinute(time, now_micros)};
  if (!known.micros || time.second > 60) return std::nullopt;
  return *known.micros + (time.second * kMicrosPerSecond) + time.micros;
}

TOCO_NOT_INLINED std::optional<int64_t> LocalZone::StartOfMinute(
    LocalTime time, int64_t now_micros) {
  if (time.year == 0) {
    const LocalTime latest =
        ToLocal(now_micros + (7 * kSecondsPerDay * kMicrosPerSecond));
    time.year = latest.year;
    if (std::pair(time.month, time.day) > std::pair(latest.month, latest.day))
      --time.year;
    while (time.month == 2 && time.day == 29 &&
           !chrono::year(time.year).is_leap())
      --time.year;
  }
  time.second = time.micros = time.offset = 0;
  const std::optional<int64_t> as_utc = ToUnixMicros(time);
  if (!as_utc) return std::nullopt;
  const int64_t local = *as_utc / kMicrosPerSecond;
  return (local - OffsetAt(local - OffsetAt(local))) * kMicrosPerSecond;
}

void LocalZone::AppendRfc3339(int64_t micros, std::string& text) {
  std::array<char, kMaxRfc3339Bytes> buffer = {};
  text.append(buffer.data(), WriteRfc3339(micros, buffer));
}

char* LocalZone::WriteRfc3339(int64_t micros,
                              std::span<char, kMaxRfc3339Bytes> room) {
  const chrono::microseconds time(micros);
  const chrono::minutes minute = chrono::floor<chrono::minutes>(time);
  MinuteText& known =
      texts_[static_cast<uint64_t>(minute.count()) % texts_.size()];
  if (std::exchange(known.minute, minute.count()) != minute.count())
    known.size = PutMinute(ToLocal(micros), known.text);
  std::memcpy(room.data(), known.text.data(), room.size());
  const auto rest = static_cast<uint32_t>((time - minute).count());
  PutTwoDigits(rest / 1'000'000, &room[17]);
  PutTwoDigits(rest / 10'000 % 100, &room[20]);
  PutTwoDigits(rest / 100 % 100, &room[22]);
  PutTwoDigits(rest % 100, &room[24]);
  return room.data() + known.size;
}

}  // namespace toco_log
