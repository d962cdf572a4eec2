#include "libtoco_log/src/io/text/json_escapes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "libtoco_log/src/base/vector_dispatch.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libtoco_log/src/io/text/json_escapes.cc"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace toco_log::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kMaxBlockBytes = 64;
using Tag = hn::CappedTag<int8_t, kMaxBlockBytes>;

constexpr size_t kMaxEscapeBytes = 6;

struct Escape {
  std::array<char, 7> text;
  uint8_t size;
};

// The escape of each ASCII byte.
constexpr auto kEscapes = [] {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::array<Escape, 128> escapes = {};
  for (size_t byte = 0; byte < escapes.size(); ++byte)
    escapes[byte] = {
        {'\\', 'u', '0', '0', kDigits[byte / 16], kDigits[byte % 16]},
        kMaxEscapeBytes};
  escapes['"'] = {{'\\', '"'}, 2};
  escapes['\\'] = {{'\\', '\\'}, 2};
  escapes['\n'] = {{'\\', 'n'}, 2};
  escapes['\t'] = {{'\\', 't'}, 2};
  return escapes;
}();

// Loads `text`, which may be shorter than a block.
hn::Vec<Tag> LoadBlock(std::string_view text) {
  const Tag tag;
  const auto* bytes = reinterpret_cast<const int8_t*>(text.data());
#if HWY_MEM_OPS_MIGHT_FAULT
  if (text.size() == hn::Lanes(tag)) return hn::LoadU(tag, bytes);
  std::array<int8_t, hn::MaxLanes(Tag())> padded = {};
  std::copy_n(bytes, text.size(), padded.begin());
  return hn::LoadU(tag, padded.data());
#else
  return hn::MaskedLoad(hn::FirstN(tag, text.size()), tag, bytes);
#endif
}

// A bit for each of the first `size` bytes that needs an escape or is not
// ASCII.
uint64_t MarkSpecial(hn::Vec<Tag> block, size_t size) {
  const Tag tag;
  auto is_special = hn::Lt(block, hn::Set(tag, ' '));
  is_special = hn::Or(is_special, hn::Eq(block, hn::Set(tag, '\x7f')));
  is_special = hn::Or(is_special, hn::Eq(block, hn::Set(tag, '"')));
  is_special = hn::Or(is_special, hn::Eq(block, hn::Set(tag, '\\')));
  is_special = hn::Or(is_special, hn::Eq(block, hn::Set(tag, '<')));
  uint64_t marks = 0;
  hn::StoreMaskBits(tag, is_special, reinterpret_cast<uint8_t*>(&marks));
  return marks & (~uint64_t{0} >> (64 - size));
}

// Each block is copied whole. An escape then overwrites its byte, and the rest
// of the block is copied again behind it.
char* MoveAscii(std::string_view& text, std::span<char, kJsonRoomBytes> room) {
  constexpr size_t kRoomForBlock = kMaxBlockBytes * (kMaxEscapeBytes + 1);
  const Tag tag;
  std::array<int8_t, 2 * kMaxBlockBytes> bytes = {};
  std::string_view rest = text;
  char* end = room.data();
  while (!rest.empty() && end <= &room[room.size() - kRoomForBlock]) {
    const size_t size = std::min(rest.size(), hn::Lanes(tag));
    const hn::Vec<Tag> block = LoadBlock(rest.substr(0, size));
    hn::StoreU(block, tag, reinterpret_cast<int8_t*>(end));
    hn::StoreU(block, tag, bytes.data());
    for (uint64_t marks = MarkSpecial(block, size); marks != 0;
         marks &= marks - 1) {
      const size_t at = std::countr_zero(marks);
      const auto byte = static_cast<uint8_t>(rest[at]);
      if (byte >= kEscapes.size()) {
        text = rest.substr(at);
        return end + at;
      }
      std::memcpy(end + at, &kEscapes[byte], sizeof(Escape));
      end += kEscapes[byte].size - 1;
      hn::StoreU(hn::LoadU(tag, &bytes[at + 1]), tag,
                 reinterpret_cast<int8_t*>(end + at + 1));
    }
    end += size;
    rest.remove_prefix(size);
  }
  text = rest;
  return end;
}

}  // namespace
}  // namespace toco_log::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace toco_log {

char* MoveAsciiToJson(std::string_view& text,
                      std::span<char, kJsonRoomBytes> room) {
  return TOCO_VECTOR_FUNCTION(MoveAscii)(text, room);
}

}  // namespace toco_log
#endif  // HWY_ONCE
