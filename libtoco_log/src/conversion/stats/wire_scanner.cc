#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "libtoco_log/src/conversion/stats/log_fields.h"
#include "libtoco_log/src/conversion/stats/log_scanners.h"
#include "libtoco_log/src/io/proto/varint.h"
#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

// The wire types.
constexpr unsigned kVarint = 0;
constexpr unsigned kLengthDelimited = 2;

inline bool TakeTag(char tag, std::string_view& wire) {
  if (wire.empty() || wire.front() != tag) return false;
  wire.remove_prefix(1);
  return true;
}

inline bool TakeDelimited(std::string_view& wire, std::string_view& value) {
  constexpr size_t kMaxLengthBytes = 5;
  const size_t before = wire.size();
  uint64_t size = 0;
  if (!TakeVarint(wire, size) || size > wire.size() ||
      before - wire.size() > kMaxLengthBytes)
    return false;
  value = {wire.begin(), size};
  wire.remove_prefix(size);
  return true;
}

// Protobuf's parser would take unknown fields and invalid text, which are signs
// of damage here.
bool IsWholeMapEntry(std::string_view entry) {
  std::string_view op;
  uint64_t count = 0;
  if (TakeTag('\x0a', entry) && !TakeDelimited(entry, op)) return false;
  if (TakeTag('\x10', entry) && !TakeVarint(entry, count)) return false;
  return entry.empty() && IsValidUtf8(op);
}

// Takes all the entries of a list that follow each other. Most of a log is
// here. Tags and short lengths are ASCII, so a run of entries is checked as one
// text.
bool TakeList(std::string_view& wire) {
  const char tag = wire.front();
  const auto* run = wire.begin();
  while (TakeTag(tag, wire)) {
    if (const size_t size =
            wire.empty() ? 0 : static_cast<uint8_t>(wire.front());
        size < std::min<size_t>(0x80, wire.size())) {
      wire.remove_prefix(1 + size);
      continue;
    }
    const auto* start = wire.begin();
    std::string_view entry;
    if (!TakeDelimited(wire, entry)) return false;
    if (!IsValidUtf8({run, start})) return false;
    run = entry.begin();
  }
  return IsValidUtf8({run, wire.begin()});
}

bool TakeWireField(const LogField& field, std::string_view& wire,
                   LogValues& values) {
  using enum LogField::Type;
  const unsigned wire_type = static_cast<uint8_t>(wire.front()) & 7U;
  if (wire_type != (field.is_number() ? kVarint : kLengthDelimited))
    return false;
  if (field.type == kList) return TakeList(wire);
  wire.remove_prefix(1);
  if (field.is_number()) {
    uint64_t number = 0;
    if (!TakeVarint(wire, number)) return false;
    values.AddNumber(field, static_cast<int64_t>(number));
    return true;
  }
  std::string_view value;
  if (!TakeDelimited(wire, value)) return false;
  values.AddString(field, value);
  return field.type == kMap ? IsWholeMapEntry(value) : IsValidUtf8(value);
}

}  // namespace

std::optional<size_t> ScanWireLog(std::string_view wire,
                                  TocoConversionLog& log) {
  LogValues values;
  std::string_view rest = wire;
  // The number of the last field that does not repeat.
  int last_single = 0;
  while (!rest.empty()) {
    // Each field's tag is one byte.
    const size_t number = static_cast<uint8_t>(rest.front()) >> 3U;
    if (number == 0 || number > LogFields().size()) return std::nullopt;
    const LogField& field = LogFields()[number - 1];
    if (field.number <= last_single) break;
    if (!TakeWireField(field, rest, values)) return std::nullopt;
    if (!field.repeats()) last_single = field.number;
  }
  if (!values.ParseInto(log)) return std::nullopt;
  return wire.size() - rest.size();
}

}  // namespace toco_log
