#include "libtoco_log/src/unicode/transcoder.h"

#include <unicode/utf16.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "libtoco_log/src/unicode/utf8.h"

namespace toco_log {
namespace {

using std::string_view_literals::operator""sv;

struct ByteOrderMark {
  std::string_view bytes;
  size_t unit_bytes;
  bool big_endian;
};

// The mark of UTF-32LE starts with that of UTF-16LE, so it comes first.
constexpr auto kByteOrderMarks = std::to_array<ByteOrderMark>({
    {"\xEF\xBB\xBF"sv, 1, false},
    {"\xFF\xFE\0\0"sv, 4, false},
    {"\0\0\xFE\xFF"sv, 4, true},
    {"\xFF\xFE"sv, 2, false},
    {"\xFE\xFF"sv, 2, true},
    {""sv, 1, false},
});

// Converts the whole characters in `bytes`, and returns how many bytes they
// took.
template <typename Unit>
size_t AppendAsUtf8(std::string_view bytes, bool big_endian,
                    std::string& text) {
  std::vector<Unit> units(bytes.size() / sizeof(Unit));
  bytes.copy(reinterpret_cast<char*>(units.data()),
             units.size() * sizeof(Unit));
  if (big_endian) {
    for (Unit& unit : units)
      std::ranges::reverse(std::as_writable_bytes(std::span(&unit, 1)));
  }
  if (!units.empty() && U16_IS_LEAD(units.back())) units.pop_back();
  for (size_t index = 0; index < units.size();) {
    UChar32 code_point = 0;
    U16_NEXT(units, index, units.size(), code_point);
    AppendUtf8(code_point, text);
  }
  return units.size() * sizeof(Unit);
}

}  // namespace

std::string_view Transcoder::Decode(std::string_view chunk) {
  if (unit_bytes_ == 1) return chunk;
  pending_ += chunk;
  const auto is_incomplete = [&](const ByteOrderMark& mark) {
    return mark.bytes.size() > pending_.size() &&
           mark.bytes.starts_with(pending_);
  };
  if (unit_bytes_ == 0 && std::ranges::any_of(kByteOrderMarks, is_incomplete))
    return "";
  return Flush();
}

std::string_view Transcoder::Flush() {
  decoded_.clear();
  if (pending_.empty()) return decoded_;
  if (unit_bytes_ == 0) {
    const ByteOrderMark& mark =
        *std::ranges::find_if(kByteOrderMarks, [&](const ByteOrderMark& one) {
          return pending_.starts_with(one.bytes);
        });
    unit_bytes_ = mark.unit_bytes;
    big_endian_ = mark.big_endian;
    pending_.erase(0, mark.bytes.size());
  }
  if (unit_bytes_ == 1) return decoded_ = std::exchange(pending_, {});
  const size_t used =
      unit_bytes_ == 2 ? AppendAsUtf8<uint16_t>(pending_, big_endian_, decoded_)
                       : AppendAsUtf8<int32_t>(pending_, big_endian_, decoded_);
  pending_.erase(0, used);
  return decoded_;
}

std::string_view Transcoder::Finish() {
  Flush();
  if (!pending_.empty()) AppendUtf8(0xFFFD, decoded_);
  return decoded_;
}

}  // namespace toco_log
