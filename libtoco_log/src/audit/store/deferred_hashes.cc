#include "libtoco_log/src/audit/store/deferred_hashes.h"

#include <sys/stat.h>

#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "libtoco_log/audit/audit.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/mapping_guard.h"
#include "libtoco_log/src/audit/store/model_finder.h"
#include "libtoco_log/src/base/parallel.h"
#include "libtoco_log/src/base/platform.h"

namespace toco_log {
namespace {

constexpr std::string_view kDeferredPrefix = "size:";

// Empty if the file has changed, and no longer holds a model.
std::string HashAgain(const std::string& path) {
  std::string hash;
  const absl::Status read = GuardMappedReads([&] {
    FindModels({path}, [&](const FoundFile& found) {
      if (!found.member.empty() || found.is_unread()) return;
      if (const auto loaded = ReadFoundModel(found, TfliteDetail::kOpsAndTypes);
          loaded.ok())
        hash = GetModelHash(*loaded, HashKind::kSha256);
    });
    return absl::OkStatus();
  });
  return read.ok() ? hash : "";
}

}  // namespace

std::string DeferredHash(const LoadedModel& loaded) {
  return fmt::format("{}{}", kDeferredPrefix, loaded.file.size());
}

absl::Status HashPossibleDuplicates(std::span<AuditRow> rows, size_t jobs) {
  std::unordered_map<uint64_t, int> count_by_size;
  for (const AuditRow& row : rows) ++count_by_size[row.bytes];
  // Hard links share one reading.
  std::map<std::pair<dev_t, ino_t>, size_t> index_by_file;
  std::vector<std::vector<AuditRow*>> files;
  for (AuditRow& row : rows) {
    if (!row.model_hash.starts_with(kDeferredPrefix) ||
        count_by_size[row.bytes] < 2)
      continue;
    struct stat info = {};
    row.model_hash.clear();
    if (stat(row.path.c_str(), &info) != 0) continue;
    const auto [entry, is_new] =
        index_by_file.try_emplace({info.st_dev, info.st_ino}, files.size());
    if (is_new) files.emplace_back();
    files[entry->second].push_back(&row);
  }
  return RunInOrder(files.size(), jobs == 0 ? CountCores() : jobs,
                    [&](size_t index) -> OrderedStep {
                      const std::string hash =
                          HashAgain(files[index].front()->path);
                      for (AuditRow* row : files[index]) row->model_hash = hash;
                      return absl::OkStatus;
                    });
}

}  // namespace toco_log
