#include "libtoco_log/io/transcoder.h"

#include <array>
#include <cstdint>
#include <utility>

#include "libtoco_log/io/utf8.h"

namespace toco_log {
namespace {

using std::string_view_literals::operator""sv;

constexpr size_t kBytesToDetect = 4;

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
});

char32_t ReadUnit(std::string_view bytes, bool big_endian) {
  char32_t unit = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    const char byte = bytes[big_endian ? i : bytes.size() - 1 - i];
    unit = (unit << 8U) | static_cast<uint8_t>(byte);
  }
  return unit;
}

bool IsHighSurrogate(char32_t unit) { return (unit >> 10U) == 0x36; }
bool IsLowSurrogate(char32_t unit) { return (unit >> 10U) == 0x37; }

}  // namespace

std::string_view Transcoder::Decode(std::string_view chunk) {
  if (unit_bytes_ == 1) return chunk;
  pending_ += chunk;
  return unit_bytes_ == 0 && pending_.size() < kBytesToDetect ? "" : Flush();
}

std::string_view Transcoder::Flush() {
  if (pending_.empty()) return "";
  if (unit_bytes_ == 0) DetectEncoding();
  return DecodePending();
}

std::string_view Transcoder::Finish() {
  decoded_.clear();
  Flush();
  if (!pending_.empty()) AppendUtf8(0xFFFD, decoded_);
  return decoded_;
}

void Transcoder::DetectEncoding() {
  for (const ByteOrderMark& mark : kByteOrderMarks) {
    if (pending_.starts_with(mark.bytes)) {
      unit_bytes_ = mark.unit_bytes;
      big_endian_ = mark.big_endian;
      pending_.erase(0, mark.bytes.size());
      return;
    }
  }
  // Without a mark, UTF-16 shows by the zero halves of two Latin characters.
  const auto is_zero = [&](size_t index) { return pending_[index] == '\0'; };
  const bool alternates = pending_.size() >= kBytesToDetect &&
                          is_zero(0) != is_zero(1) &&
                          is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3);
  unit_bytes_ = alternates ? 2 : 1;
  big_endian_ = alternates && is_zero(0);
}

std::string_view Transcoder::DecodePending() {
  if (unit_bytes_ == 1) return decoded_ = std::exchange(pending_, {});
  decoded_.clear();
  std::string_view rest = pending_;
  while (rest.size() >= unit_bytes_) {
    char32_t code_point = ReadUnit(rest.substr(0, unit_bytes_), big_endian_);
    if (unit_bytes_ == 2 && IsHighSurrogate(code_point)) {
      if (rest.size() < 4) break;
      const char32_t low = ReadUnit(rest.substr(2, 2), big_endian_);
      if (IsLowSurrogate(low)) {
        code_point = 0x10000 + ((code_point & 0x3FFU) << 10U) + (low & 0x3FFU);
        rest.remove_prefix(2);
      }
    }
    rest.remove_prefix(unit_bytes_);
    AppendUtf8(code_point, decoded_);
  }
  pending_.erase(0, pending_.size() - rest.size());
  return decoded_;
}

}  // namespace toco_log
