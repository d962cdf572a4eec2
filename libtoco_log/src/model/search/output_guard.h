// Keeps an output from replacing a model.

#ifndef LIBTOCO_LOG_SRC_MODEL_SEARCH_OUTPUT_GUARD_H_
#define LIBTOCO_LOG_SRC_MODEL_SEARCH_OUTPUT_GUARD_H_

#include <string>

#include "absl/status/status.h"
#include "libtoco_log/src/model/search/model_search.h"

namespace toco_log {

// Whether `file` is or holds a model of any format, even a damaged one.
bool HoldsAnyModel(const SearchedFile& file);

// Fails if the file at `path` is or holds a model. "-" always passes.
absl::Status EnsureOutputIsNotModel(const std::string& path);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_SEARCH_OUTPUT_GUARD_H_
