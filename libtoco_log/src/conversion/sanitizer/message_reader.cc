#include "libtoco_log/src/conversion/sanitizer/message_reader.h"

#include <cstddef>
#include <utility>

namespace toco_log {

void MessageReader::Feed(std::string_view bytes) {
  constexpr size_t kPieceBytes = size_t{64} << 10;
  for (size_t start = 0; start < bytes.size(); start += kPieceBytes) {
    decoder_.Decode(bytes.substr(start, kPieceBytes), text_);
    ScanText();
  }
}

ErrorCollector MessageReader::Finish() {
  decoder_.Finish(text_);
  // A last line end flushes whatever the later stages hold back.
  text_ += '\n';
  ScanText();
  return std::move(scanner_).Finish();
}

void MessageReader::ScanText() {
  has_nul_bytes_ |= text_.find('\0') != std::string::npos;
  normalizer_.Normalize(text_);
  for (ReprUnescaper& unescaper : unescapers_) {
    unescaped_.clear();
    unescaper.Unescape(text_, unescaped_);
    text_.swap(unescaped_);
  }
  scanner_.Scan(text_);
  text_.clear();
}

}  // namespace toco_log
