#include "libtoco_log/src/unicode/text_cleaner.h"

#include <algorithm>

namespace toco_log {
namespace {

constexpr char kEscapeByte = '\x1b';

}  // namespace

void TextCleaner::Clean(std::string_view utf8, std::string& text) {
  // Each is searched for again only once it has been passed.
  size_t carriage_return = utf8.find('\r');
  size_t escape = utf8.find(kEscapeByte);
  for (size_t at = 0; at < utf8.size();) {
    if (state_ != State::kText) {
      if (ConsumeControlByte(utf8[at])) ++at;
      continue;
    }
    if (carriage_return < at) carriage_return = utf8.find('\r', at);
    if (escape < at) escape = utf8.find(kEscapeByte, at);
    const size_t special = std::min(carriage_return, escape);
    text.append(utf8.substr(at, special - at));
    if (special == std::string_view::npos) return;
    if (special == carriage_return) text += '\n';
    state_ = special == escape ? State::kEscape : State::kCarriageReturn;
    at = special + 1;
  }
}

// Returns whether `byte` is part of a line end or an escape sequence (ECMA-48).
// An invalid byte ends the sequence and is kept, so a broken one hides no text.
bool TextCleaner::ConsumeControlByte(char byte) {
  const bool printable = byte >= ' ' && byte <= '~';
  const State state = state_;
  state_ = State::kText;
  switch (state) {
    case State::kText:
      return false;
    case State::kCarriageReturn:
      // Windows turns a CRLF that is written in text mode into CR CR LF.
      if (byte == '\r') state_ = state;
      return byte == '\r' || byte == '\n';
    case State::kEscape:
      if (byte == '[') state_ = State::kControlSequence;
      if (byte == ']') state_ = State::kOperatingSystemCommand;
      if (printable && byte < '0') state_ = state;
      return printable;
    case State::kControlSequence:
      if (printable && byte < '@') state_ = state;
      return printable;
    case State::kOperatingSystemCommand:
      if (byte == '\n' || byte == '\r' || byte == kEscapeByte) return false;
      if (byte != '\a') state_ = state;
      return true;
  }
  return false;
}

}  // namespace toco_log
