// This folder turns text as people save it into UTF-8, and needs only the C++
// library.
//
// Validates UTF-8, and escapes names that come from an input.

#ifndef LIBTOCO_LOG_SRC_UNICODE_UTF8_H_
#define LIBTOCO_LOG_SRC_UNICODE_UTF8_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace toco_log {

// Whether `byte` is not the first of its character.
inline bool IsContinuation(char byte) {
  return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80U;
}

bool IsValidUtf8(std::string_view text);

// `text` with each byte that is not valid UTF-8 spelled as \xNN.
std::string ToValidUtf8(std::string_view text);

// Like ToValidUtf8, and also spells out the characters that a terminal would
// act on: controls, line breaks and changes of direction; and the start of "::"
// and "##[", which CI would act on. The result is also valid in XML.
std::string EscapeForTerminal(std::string_view text);

// `text`, or if it has more than `max_bytes`, "..." and its last characters.
std::string KeepEnd(std::string_view text, size_t max_bytes);

// The number of characters in valid UTF-8.
size_t CountCharacters(std::string_view text);

// Appends `code_point`, or U+FFFD if it is not a Unicode scalar value.
void AppendUtf8(char32_t code_point, std::string& text);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_UNICODE_UTF8_H_
