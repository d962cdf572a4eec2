#ifndef LIBTOCO_LOG_SRC_UNICODE_TEXT_DECODER_H_
#define LIBTOCO_LOG_SRC_UNICODE_TEXT_DECODER_H_

#include <string>
#include <string_view>

#include "libtoco_log/src/unicode/text_cleaner.h"
#include "libtoco_log/src/unicode/transcoder.h"

namespace toco_log {

// Turns typed or saved text into plain UTF-8: a Transcoder, then a TextCleaner.
class TextDecoder {
 public:
  // Appends to `text` as much as can be decoded so far.
  void Decode(std::string_view chunk, std::string& text) {
    cleaner_.Clean(transcoder_.Decode(chunk), text);
  }

  // Appends what was held back. Call it once, at the end of the input.
  void Finish(std::string& text) { cleaner_.Clean(transcoder_.Finish(), text); }

 private:
  Transcoder transcoder_;
  TextCleaner cleaner_;
};

// Decodes a whole text, as TextDecoder does.
inline std::string DecodeText(std::string_view bytes) {
  std::string text;
  TextDecoder decoder;
  decoder.Decode(bytes, text);
  decoder.Finish(text);
  return text;
}

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_UNICODE_TEXT_DECODER_H_
