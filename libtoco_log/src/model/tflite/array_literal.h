// Reads the bytes of one array in C, C++, Rust or Python source.

#ifndef LIBTOCO_LOG_SRC_MODEL_TFLITE_ARRAY_LITERAL_H_
#define LIBTOCO_LOG_SRC_MODEL_TFLITE_ARRAY_LITERAL_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "libtoco_log/src/model/search/file_names.h"

namespace toco_log {

// `text` without the blanks and comments at its front.
std::string_view SkipSourceBlanks(std::string_view text,
                                  SourceLanguage language);

// The quote that opens a string of bytes at the start of `text`, or "". Outside
// C, such a string has the prefix `b`, which is not part of the quote.
std::string_view OpeningQuote(std::string_view text, SourceLanguage language);

// Skips what may stand between two strings that make one: blanks, comments and
// in Python a plus sign.
std::string_view SkipToNextString(std::string_view text,
                                  SourceLanguage language);

// A literal is a list of numbers or characters, from behind its opening
// bracket; adjacent strings; or in Python, strings of hex digits.
class ArrayLiteral {
 public:
  ArrayLiteral(std::string_view text, SourceLanguage language);

  // Appends to `bytes` until that has `size` of them or the literal ends.
  // Returns false at something that is not a constant.
  bool Read(size_t size, std::string& bytes);

  bool is_string() const { return is_string_ || is_hex_; }
  // The source that is not read yet.
  std::string_view rest() const { return text_; }
  // Whether the end of the text came before a closing bracket.
  bool is_unclosed() const { return text_.empty() && !has_ended_; }

 private:
  bool ReadStrings(size_t size, std::string& bytes);
  bool ReadHex(size_t size, std::string& bytes);
  bool ReadList(size_t size, std::string& bytes);
  void SkipToNextToken();

  SourceLanguage language_;
  std::string_view text_;
  bool is_string_;
  bool is_hex_;
  size_t element_bytes_;
  // The quote of the string that is being read, or "" between strings.
  std::string_view quote_;
  bool has_ended_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_TFLITE_ARRAY_LITERAL_H_
