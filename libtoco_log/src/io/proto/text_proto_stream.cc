#include "libtoco_log/src/io/proto/text_proto_stream.h"

#include <string_view>

namespace toco_log {

TextProtoStream::TextProtoStream(const Bytes& text, size_t max_string_bytes)
    : text_(text), max_string_bytes_(max_string_bytes) {}

int TextProtoStream::Read(void* buffer, int size) {
  while (taken_ == ready_.size() && position_ < text_.size()) ReadPiece();
  const size_t count = ready_.copy(static_cast<char*>(buffer), size, taken_);
  taken_ += count;
  return static_cast<int>(count);
}

void TextProtoStream::ReadPiece() {
  constexpr size_t kPieceBytes = size_t{64} << 10;
  const std::string_view piece = text_.view().substr(position_, kPieceBytes);
  std::string decoded;
  decoder_.Decode(piece, decoded);
  position_ += piece.size();
  if (position_ == text_.size()) decoder_.Finish(decoded);
  released_ = text_.ReleasePages(released_, position_);

  has_nul_byte_ |= decoded.find('\0') != std::string::npos;
  ready_.clear();
  taken_ = 0;
  for (const char byte : decoded) Step(byte);
}

void TextProtoStream::Step(char byte) {
  if (state_ == State::kPlain || state_ == State::kComment) {
    ready_ += byte;
    if (byte == '\n') state_ = State::kPlain;
    if (byte == '#') state_ = State::kComment;
    if (state_ == State::kPlain && (byte == '"' || byte == '\'')) {
      state_ = State::kString;
      quote_ = byte;
    }
  } else if (byte == '\n' || (state_ == State::kString && byte == quote_)) {
    // The parser reports a string that a line end cuts off.
    if (open_string_.size() <= max_string_bytes_) ready_ += open_string_;
    ready_ += byte;
    open_string_.clear();
    state_ = State::kPlain;
  } else {
    if (open_string_.size() <= max_string_bytes_) open_string_ += byte;
    state_ = state_ == State::kString && byte == '\\' ? State::kEscape
                                                      : State::kString;
  }
}

}  // namespace toco_log
