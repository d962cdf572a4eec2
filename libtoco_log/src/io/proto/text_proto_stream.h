#ifndef LIBTOCO_LOG_SRC_IO_PROTO_TEXT_PROTO_STREAM_H_
#define LIBTOCO_LOG_SRC_IO_PROTO_TEXT_PROTO_STREAM_H_

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "libtoco_log/base/bytes.h"
#include "libtoco_log/src/unicode/text_decoder.h"

namespace toco_log {

// Feeds saved text format to protobuf's parser a piece at a time, decoded as by
// TextDecoder. A quoted string longer than `max_string_bytes` comes out empty,
// so the weights of a graph are never in memory.
class TextProtoStream : public google::protobuf::io::CopyingInputStream {
 public:
  // `text` must outlive this object.
  TextProtoStream(const Bytes& text, size_t max_string_bytes);

  int Read(void* buffer, int size) override;

  bool has_nul_byte() const { return has_nul_byte_; }

 private:
  enum class State : uint8_t { kPlain, kComment, kString, kEscape };

  void ReadPiece();
  void Step(char byte);

  const Bytes& text_;
  size_t max_string_bytes_;
  size_t position_ = 0;
  size_t released_ = 0;
  TextDecoder decoder_;

  State state_ = State::kPlain;
  char quote_ = '\0';
  bool has_nul_byte_ = false;
  std::string open_string_;  // Stops growing just past the limit.
  std::string ready_;
  size_t taken_ = 0;  // How much of `ready_` has been read.
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_IO_PROTO_TEXT_PROTO_STREAM_H_
