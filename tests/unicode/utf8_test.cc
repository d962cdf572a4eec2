#include "libtoco_log/src/unicode/utf8.h"

#include <gtest/gtest.h>

#include <string>

namespace toco_log::test {
namespace {

TEST(Utf8Test, SpellsOutWhatIsNotValid) {
  EXPECT_EQ(ToValidUtf8("é卷😀\n"), "é卷😀\n");
  EXPECT_EQ(ToValidUtf8("a\xFFz"), R"(a\xffz)");
  EXPECT_EQ(ToValidUtf8("\xE5\x8D"), R"(\xe5\x8d)");          // Cut.
  EXPECT_EQ(ToValidUtf8("\xC0\xAF"), R"(\xc0\xaf)");          // Overlong.
  EXPECT_EQ(ToValidUtf8("\xED\xA0\x80"), R"(\xed\xa0\x80)");  // A surrogate.
  EXPECT_FALSE(IsValidUtf8("\xF4\x90\x80\x80"));              // Too large.
}

TEST(Utf8Test, SpellsOutWhatATerminalWouldActOn) {
  EXPECT_EQ(EscapeForTerminal("é\x1b[2J\n\xC2\x9B"), R"(é\x1b[2J\x0a\xc2\x9b)");
  std::string right_to_left;
  AppendUtf8(0x202E, right_to_left);
  EXPECT_EQ(EscapeForTerminal(right_to_left), R"(\xe2\x80\xae)");
}

TEST(Utf8Test, EncodesBothSidesOfEachLength) {
  std::string text;
  for (const char32_t code_point :
       {0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF, 0x110000}) {
    AppendUtf8(code_point, text);
  }
  EXPECT_EQ(text, "\x7F\u0080\u07FF\u0800\uFFFF\U00010000\U0010FFFF\uFFFD");
  EXPECT_TRUE(IsValidUtf8(text));
  EXPECT_EQ(CountCharacters(text), 8);
}

}  // namespace
}  // namespace toco_log::test
