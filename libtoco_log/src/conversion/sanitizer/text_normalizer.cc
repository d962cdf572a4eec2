#include "libtoco_log/src/conversion/sanitizer/text_normalizer.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace toco_log {
namespace {

struct Replacement {
  UChar32 first;
  UChar32 last;
  std::string_view ascii;
};

constexpr auto kReplacements = std::to_array<Replacement>({
    {0x0085, 0x0085, "\n"},  // Next line.
    {0x00A0, 0x00A0, " "},   // No-break space.
    {0x00AD, 0x00AD, ""},    // Soft hyphen.
    {0x1680, 0x1680, " "},   // Ogham space.
    {0x2000, 0x200A, " "},   // Spaces of fixed widths.
    {0x200B, 0x200F, ""},    // Zero-width space, joiners and direction marks.
    {0x2010, 0x2011, "-"},   // Hyphens.
    {0x2018, 0x2019, "'"},   // Curly quotes.
    {0x201C, 0x201D, "\""},  // Curly double quotes.
    {0x2028, 0x2029, "\n"},  // Line and paragraph separators.
    {0x202A, 0x202E, ""},    // Direction controls.
    {0x202F, 0x202F, " "},   // Narrow no-break space.
    {0x205F, 0x205F, " "},   // Mathematical space.
    {0x2060, 0x2060, ""},    // Word joiner.
    {0x3000, 0x3000, " "},   // Ideographic space.
    {0xFEFF, 0xFEFF, ""},    // A byte order mark, where files were joined.
});

size_t CountAsciiBytes(std::string_view text) {
  const auto is_ascii = [](char byte) { return U8_IS_SINGLE(byte); };
  return std::ranges::find_if_not(text, is_ascii) - text.begin();
}

}  // namespace

void TextNormalizer::Normalize(std::string& utf8) {
  utf8.insert(0, std::exchange(cut_character_, {}));
  const auto* bytes = reinterpret_cast<const uint8_t*>(utf8.data());
  size_t read = 0;
  // No replacement is longer than its character, so this works in place.
  size_t written = 0;
  while (read < utf8.size()) {
    const size_t ascii = CountAsciiBytes(std::string_view(utf8).substr(read));
    if (written != read) std::memmove(&utf8[written], &utf8[read], ascii);
    written += ascii;
    read += ascii;
    if (read == utf8.size()) break;

    const size_t start = read;
    UChar32 character = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): within ICU's macro.
    U8_NEXT(bytes, read, utf8.size(), character);
    if (character < 0 && read == utf8.size()) {
      cut_character_ = utf8.substr(start);
      break;
    }
    // A byte that is not UTF-8 is taken as Latin-1, which Windows may save.
    if (character < 0 && read == start + 1) character = bytes[start];
    const auto* row = std::ranges::lower_bound(kReplacements, character, {},
                                               &Replacement::last);
    const bool is_replaced =
        row != kReplacements.end() && row->first <= character;
    for (const char byte :
         is_replaced ? row->ascii
                     : std::string_view(utf8).substr(start, read - start)) {
      utf8[written++] = byte;
    }
  }
  utf8.resize(written);
}

}  // namespace toco_log
