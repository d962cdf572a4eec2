#ifndef APPS_COMMON_TERMINAL_H_
#define APPS_COMMON_TERMINAL_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace toco_log::cli {

enum class Style : uint8_t { kPlain, kHeading, kNotice };

// Whether `descriptor` is a terminal that understands control codes.
bool IsSmartTerminal(int descriptor);

// Whether to use colour when writing to `path`: only on a terminal, and not if
// NO_COLOR is set.
bool WantsColor(const std::string& path);
bool WantsColor(int descriptor);

// `text` between the terminal codes for `style`.
std::string Styled(std::string_view text, Style style);

// Safe in a signal handler. A failure is ignored, having nowhere to be told.
void WriteToStderr(std::string_view text);

}  // namespace toco_log::cli

#endif  // APPS_COMMON_TERMINAL_H_
