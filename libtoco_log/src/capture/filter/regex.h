#ifndef LIBTOCO_LOG_SRC_CAPTURE_FILTER_REGEX_H_
#define LIBTOCO_LOG_SRC_CAPTURE_FILTER_REGEX_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace re2 {
class RE2;
}  // namespace re2

namespace toco_log {

// Compiles a user's pattern, which then matches in linear time. An error starts
// with `key`, the name of the setting.
absl::StatusOr<std::shared_ptr<const re2::RE2>> CompileRegex(
    std::string_view key, const std::string& pattern);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CAPTURE_FILTER_REGEX_H_
