#ifndef LIBTOCO_LOG_IO_TRANSCODER_H_
#define LIBTOCO_LOG_IO_TRANSCODER_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace toco_log {

// Turns UTF-8, UTF-16 or UTF-32 into UTF-8 without a byte order mark, and
// passes invalid UTF-8 through. How the input is split makes no difference.
class Transcoder {
 public:
  // As much as can be decoded so far. Valid until the next call, and while
  // `chunk` is.
  std::string_view Decode(std::string_view chunk);

  // The first few bytes, which are held back to tell the encoding.
  std::string_view Flush();

  // All that was held back. Call it once, at the end of the input.
  std::string_view Finish();

 private:
  void DetectEncoding();
  std::string_view DecodePending();

  std::string pending_;  // Bytes that are not decoded yet.
  std::string decoded_;
  size_t unit_bytes_ = 0;  // 1, 2 or 4 once the encoding is known.
  bool big_endian_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_IO_TRANSCODER_H_
