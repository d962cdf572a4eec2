#ifndef LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_TEXT_NORMALIZER_H_
#define LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_TEXT_NORMALIZER_H_

#include <string>

namespace toco_log {

// Undoes what a browser, a chat or a word processor does to a pasted log:
// Unicode's spaces, line ends and curly quotes become ASCII's, and invisible
// characters are dropped. How the input is split makes no difference.
class TextNormalizer {
 public:
  // A character that is cut off at the end of `utf8` is held back.
  void Normalize(std::string& utf8);

 private:
  std::string cut_character_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_TEXT_NORMALIZER_H_
