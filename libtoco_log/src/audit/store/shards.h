// Which files each shard reads, and what the shards of one audit have in
// common.

#ifndef LIBTOCO_LOG_SRC_AUDIT_STORE_SHARDS_H_
#define LIBTOCO_LOG_SRC_AUDIT_STORE_SHARDS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/audit/audit.h"
#include "libtoco_log/src/audit/store/store_walk.h"

namespace toco_log {

// The file or folder that all of `paths` start with, as they spell it. A file's
// shard depends on that spelling.
std::string SpellingOfStore(const std::vector<std::string>& paths);

struct Shard {
  uint64_t index = 0;
  uint64_t count = 1;
};

// Parses "I/N".
absl::StatusOr<Shard> ParseShard(std::string_view text);

// Which of `count` shards `path` is in. This never changes.
uint64_t ShardOf(std::string_view path, uint64_t count);

// A hash of the names of the store's `files`, in all shards. It leaves out
// those that an audit or its CI job may be writing there meanwhile.
std::string HashFileList(const std::vector<Candidate>& files,
                         const AuditOptions& options);

// A hash of all in `options` that decides the rows. It is the same in another
// checkout of the store.
absl::StatusOr<std::string> HashRules(const AuditOptions& options);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_AUDIT_STORE_SHARDS_H_
