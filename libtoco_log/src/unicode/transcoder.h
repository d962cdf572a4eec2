#ifndef LIBTOCO_LOG_SRC_UNICODE_TRANSCODER_H_
#define LIBTOCO_LOG_SRC_UNICODE_TRANSCODER_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace toco_log {

// Converts text to UTF-8 without a byte order mark. The input is UTF-8, unless
// it starts with the mark of UTF-16 or UTF-32. Invalid UTF-8 passes through.
// How the input is split into chunks makes no difference.
class Transcoder {
 public:
  // As much as can be decoded so far. Valid until the next call, and while
  // `chunk` is.
  std::string_view Decode(std::string_view chunk);

  // Stops waiting for the rest of a byte order mark, and decodes what has come.
  std::string_view Flush();

  // All that was held back. Call it once, at the end of the input.
  std::string_view Finish();

 private:
  std::string pending_;  // Bytes that are not decoded yet.
  std::string decoded_;
  size_t unit_bytes_ = 0;  // 1, 2 or 4 once the encoding is known.
  bool big_endian_ = false;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_UNICODE_TRANSCODER_H_
