#include "libtoco_log/src/unicode/text_decoder.h"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace toco_log::test {
namespace {

TEST(TextDecoderTest, ReadsEachWayOfSavingWholeOrByteByByte) {
  using std::string_literals::operator""s;
  const std::vector<std::pair<std::string, std::string>> saved_and_plain = {
      {"", ""},
      {"a", "a"},
      {"\xEF\xBB\xBFhi\r\n", "hi\n"},
      {"a\r\r\nb\rc\n\nd", "a\nb\nc\n\nd"},
      {"\xFF\xFEh\0\xE9\0\r\0\n\0"s, "hé\n"},
      {"\xFE\xFF\0h\xD8\x3D\xDE\x00"s, "h😀"},
      // Without a mark, UTF-16 is not guessed.
      {"h\0i\0"s, "h\0i\0"s},
      {"\0h\0i"s, "\0h\0i"s},
      {"\xFF\xFE\0\0h\0\0\0"s, "h"},
      {"\0\0\xFE\xFF\0\0\0h"s, "h"},
      {"\xFF\xFE\x3D\xD8h\0i"s, "\uFFFDh\uFFFD"},
      {"\x1b[1;31mred\x1b[0m\x1b(B.", "red."},
      {"\x1b]8;;file:///home\x1b\\link\x1b]8;;\a", "link"},
      {"\x1b[1\nkept\x1b]title\nkept", "\nkept\nkept"},
      {"latin \xE9", "latin \xE9"},
  };
  for (const auto& [saved, plain] : saved_and_plain) {
    EXPECT_EQ(DecodeText(saved), plain);
    TextDecoder decoder;
    std::string text;
    for (const char byte : saved) decoder.Decode({&byte, 1}, text);
    decoder.Finish(text);
    EXPECT_EQ(text, plain);
  }
}

}  // namespace
}  // namespace toco_log::test
