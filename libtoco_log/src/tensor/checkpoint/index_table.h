#ifndef LIBTOCO_LOG_SRC_TENSOR_CHECKPOINT_INDEX_TABLE_H_
#define LIBTOCO_LOG_SRC_TENSOR_CHECKPOINT_INDEX_TABLE_H_

#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace toco_log {

// The keys and values of a checkpoint's .index file.
using IndexTable = std::map<std::string, std::string>;

// Whether `file` ends as a table in LevelDB's format does.
bool IsLevelDbTable(std::string_view file);

// Reads such a table, and verifies the checksum of each block.
absl::StatusOr<IndexTable> ReadIndexTable(std::string_view file);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TENSOR_CHECKPOINT_INDEX_TABLE_H_
