#ifndef LIBTOCO_LOG_SRC_TRAINING_HOST_RESPONSE_FILES_H_
#define LIBTOCO_LOG_SRC_TRAINING_HOST_RESPONSE_FILES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace toco_log {

// The words of a response file, as clang splits them. Unlike in a shell, a
// backslash escapes inside both kinds of quotes, and a quote may stay open.
std::vector<std::string> SplitResponseFile(std::string_view bytes);

// `command` with each `@file` replaced by its words, at any depth. All paths
// are relative to `folder`. As in clang, a word that names no file stays. A
// pipe is an error, since reading it would leave nothing for the compiler.
absl::StatusOr<std::vector<std::string>> ExpandResponseFiles(
    const std::vector<std::string>& command, const std::string& folder);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_HOST_RESPONSE_FILES_H_
