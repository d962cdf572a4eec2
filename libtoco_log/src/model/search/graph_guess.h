#ifndef LIBTOCO_LOG_SRC_MODEL_SEARCH_GRAPH_GUESS_H_
#define LIBTOCO_LOG_SRC_MODEL_SEARCH_GRAPH_GUESS_H_

#include <optional>

#include "absl/status/statusor.h"
#include "libtoco_log/src/io/file_kind.h"
#include "libtoco_log/src/model/search/file_names.h"
#include "libtoco_log/src/model/search/model_search.h"

namespace toco_log {

// The kind of model that `file` is, if it is one. `kind` is what its head says,
// which for a graph is a guess: many protobuf files start as a graph does. A
// damaged file counts if its name or its ops show that it was meant to be one.
absl::StatusOr<std::optional<FileKind>> FindModelKind(const SearchedFile& file,
                                                      FileKind kind,
                                                      NameHint hint);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_MODEL_SEARCH_GRAPH_GUESS_H_
