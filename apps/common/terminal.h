#ifndef APPS_COMMON_TERMINAL_H_
#define APPS_COMMON_TERMINAL_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "libtoco_log/base/progress.h"
#include "libtoco_log/src/base/number_text.h"

namespace toco_log::cli {

// Whether `descriptor` is a terminal that understands control codes.
bool IsSmartTerminal(int descriptor);

// Whether to use colour: only on a terminal, and not if NO_COLOR is set.
bool WantsColor(int descriptor);

// Safe in a signal handler. A failure is ignored, as there is nowhere to report
// it.
void WriteToStderr(std::string_view text);

// A callback that shows "<verb> 1.2 GiB of 2.5 GiB" on standard error once work
// has taken half a second, and wipes it when its last copy is destroyed. Empty
// unless standard error is a terminal.
ProgressCallback ProgressLine(std::string verb,
                              std::string (*format)(uint64_t) = FormatBytes);

}  // namespace toco_log::cli

#endif  // APPS_COMMON_TERMINAL_H_
