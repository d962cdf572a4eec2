#ifndef LIBTOCO_LOG_SRC_UNICODE_TEXT_CLEANER_H_
#define LIBTOCO_LOG_SRC_UNICODE_TEXT_CLEANER_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace toco_log {

// Drops terminal codes from UTF-8, and makes each line end "\n". How the input
// is split makes no difference.
class TextCleaner {
 public:
  void Clean(std::string_view utf8, std::string& text);

 private:
  enum class State : uint8_t {
    kText,
    kCarriageReturn,
    kEscape,
    kControlSequence,
    kOperatingSystemCommand,
  };

  bool ConsumeControlByte(char byte);

  State state_ = State::kText;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_UNICODE_TEXT_CLEANER_H_
