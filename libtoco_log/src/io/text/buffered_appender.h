#ifndef LIBTOCO_LOG_SRC_IO_TEXT_BUFFERED_APPENDER_H_
#define LIBTOCO_LOG_SRC_IO_TEXT_BUFFERED_APPENDER_H_

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "libtoco_log/src/base/inlining.h"

namespace toco_log {

// Appends many short pieces to a string through a buffer on the stack, which is
// faster than a call of std::string::append for each. Every write is checked.
class BufferedAppender {
 public:
  explicit BufferedAppender(std::string& output) : output_(output) {}
  BufferedAppender(const BufferedAppender&) = delete;
  BufferedAppender& operator=(const BufferedAppender&) = delete;
  ~BufferedAppender() { Flush(); }

  void operator+=(std::string_view bytes) {
    if (bytes.size() > buffer_.size() - size_) Flush();
    if (bytes.size() > buffer_.size()) {
      output_ += bytes;
    } else if (!bytes.empty()) {
      std::memcpy(buffer_.data() + size_, bytes.data(), bytes.size());
      size_ += bytes.size();
    }
  }

  // `write` gets a span of kMaxBytes, and returns the end of what it put there.
  template <size_t kMaxBytes>
  void Write(const auto& write) {
    static_assert(kMaxBytes <= kBufferBytes);
    if (kMaxBytes > buffer_.size() - size_) Flush();
    size_ =
        write(std::span<char, kMaxBytes>(buffer_.data() + size_, kMaxBytes)) -
        buffer_.data();
  }

 private:
  static constexpr size_t kBufferBytes = 2048;

  TOCO_NOT_INLINED void Flush() {
    output_.append(buffer_.data(), size_);
    size_ = 0;
  }

  std::string& output_;
  size_t size_ = 0;
  std::array<char, kBufferBytes> buffer_;  // Not cleared, as that takes time.
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_TEXT_BUFFERED_APPENDER_H_
