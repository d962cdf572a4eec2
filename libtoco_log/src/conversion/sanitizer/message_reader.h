// This folder reduces what a converter printed to ops and causes, with nothing
// private.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_MESSAGE_READER_H_
#define LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_MESSAGE_READER_H_

#include <array>
#include <string>
#include <string_view>

#include "libtoco_log/src/conversion/sanitizer/error_collector.h"
#include "libtoco_log/src/conversion/sanitizer/message_scanner.h"
#include "libtoco_log/src/conversion/sanitizer/repr_unescaper.h"
#include "libtoco_log/src/conversion/sanitizer/text_normalizer.h"
#include "libtoco_log/src/unicode/text_decoder.h"

namespace toco_log {

// The sanitizer's stages, from the bytes of one stream to what they report.
class MessageReader {
 public:
  void Feed(std::string_view bytes);

  // Call it once, at the end of the input.
  ErrorCollector Finish();

  bool has_nul_bytes() const { return has_nul_bytes_; }

 private:
  void ScanText();

  TextDecoder decoder_;
  TextNormalizer normalizer_;
  // An exception's repr may hold the repr of a subprocess's output.
  std::array<ReprUnescaper, 2> unescapers_;
  MessageScanner scanner_;
  std::string text_;
  std::string unescaped_;
  bool has_nul_bytes_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_MESSAGE_READER_H_
