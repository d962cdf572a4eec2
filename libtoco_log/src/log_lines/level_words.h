#ifndef LIBTOCO_LOG_SRC_LOG_LINES_LEVEL_WORDS_H_
#define LIBTOCO_LOG_SRC_LOG_LINES_LEVEL_WORDS_H_

#include <optional>
#include <string_view>

#include "libtoco_log/capture/log_record.h"

namespace toco_log {

// The severity of "WARNING", "warn", "Critical" and the like, in any case.
std::optional<Severity> SeverityOfWord(std::string_view word);

// The severity of text that is known to be a level, so it also takes "W", "ERR"
// and Python's "30".
std::optional<Severity> SeverityOfLevelField(std::string_view field);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_LOG_LINES_LEVEL_WORDS_H_
